package ui

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

// startConfinedShell starts a shell that reaches only the test's folders and its
// embedded server, in a working folder with a few good and bad files.
func startConfinedShell(t *testing.T) testShell {
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for _, name := range []string{
		"PATH", "HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "TMPDIR",
	} {
		t.Setenv(name, home)
	}
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"links.csv": "source,target\na,b\nb,c\nc,a\nc,d\n", "trace.csv": "time,path\n0,/a\n0.1,/b\n0.2,/a\n",
		"broken.graphml": "<graphml><node", "broken.har": "{", "broken.toml": "[[step", "empty.txt": "",
	} {
		must(t, os.WriteFile(name, []byte(content), 0o600))
	}
	d := desktest.New(t)
	d.Env.Files, d.Env.Sockets = confinedFiles{t: t, folder: filepath.Dir(home)}, confinedSockets{}
	d.Prefs.SetString("requests.redis", "redis://redis.invalid")
	note, show := d.Fail, desk.New(d.Window, d.Prefs, d.Env).Fail
	d.Fail = func(err error) { note(err); show(err) }
	fyne.SetCurrentApp(postingApp{fyne.CurrentApp(), postingDriver{fyne.CurrentApp().Driver(), d.Do}})

	s := testShell{desk: d}
	s.start()
	return s
}

// restart ends the shell without asking to save, and starts one on the same workspace.
func (s *testShell) restart() {
	s.Close()
	s.start()
}

// confinedSockets refuses everything, without making the desk a lesson's.
type confinedSockets struct{ action.NoSockets }

// confinedFiles opens and changes nothing outside its folder, and fails the test if asked to.
type confinedFiles struct {
	files.Host
	t      *testing.T
	folder string
}

func (c confinedFiles) admit(name string) error {
	path, err := c.Resolve(name)
	if err == nil && !files.Within(c.folder, path) {
		c.t.Errorf("the monkey reached for %s", path)
		return fs.ErrPermission
	}
	return err
}

func (c confinedFiles) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	if err := c.admit(name); err != nil {
		return nil, err
	}
	return c.Host.OpenFile(name, flag, perm)
}

func (c confinedFiles) OpenRoot(name string) (*os.Root, error) {
	if err := c.admit(name); err != nil {
		return nil, err
	}
	return c.Host.OpenRoot(name)
}

func (c confinedFiles) MkdirAll(name string, perm fs.FileMode) error {
	if err := c.admit(name); err != nil {
		return err
	}
	return c.Host.MkdirAll(name, perm)
}

// postingApp brings the callbacks of Fyne's own timers to the test's goroutine,
// as a real driver would. The test driver runs them wherever they arise.
type postingApp struct {
	fyne.App
	driver postingDriver
}

func (a postingApp) Driver() fyne.Driver { return a.driver }

type postingDriver struct {
	fyne.Driver
	post func(func())
}

func (d postingDriver) DoFromGoroutine(fn func(), wait bool) {
	if wait {
		fn()
	} else {
		d.post(fn)
	}
}
