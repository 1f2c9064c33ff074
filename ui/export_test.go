package ui

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/ui/widgets"
)

// saved answers the dialog that export opens, and returns what was written.
func (s testShell) saved(t *testing.T, export func()) []byte {
	t.Helper()
	export()
	name, path := s.window.Canvas().Focused().(*widgets.Entry), filepath.Join(t.TempDir(), "out.file")
	name.SetText(path)
	name.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	s.settle()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err, s.desk.Errors)
	}
	return content
}

func TestALessonExportsToTheUsersFilesAndLeavesNoRecentOnes(t *testing.T) {
	s := startShell(t)
	s.openLesson("network-theft")
	s.settle()
	for s.front().current().last.Result == nil {
		s.press(s.bar.next)
	}
	if page := s.saved(t, s.exportLesson); !bytes.Contains(page, []byte("<h1>"+s.lesson.title)) {
		t.Errorf("the lesson's report lacks its title")
	}
	if page := s.saved(t, s.exportResult); !bytes.Contains(page, []byte("trustbench net elect")) {
		t.Errorf("the result's report lacks its command")
	}
	if _, err := png.Decode(bytes.NewReader(s.saved(t, s.exportPicture))); err != nil {
		t.Error(err)
	}
	s.lesson.bench.desk.OnOpened("scratch.graphml")
	if recent := s.prefs.StringList(recentKey); len(recent) > 0 {
		t.Errorf("recent files: %q", recent)
	}
}

func TestATableGoesToTheTabThatReadsIt(t *testing.T) {
	const (
		links     = "source,target\na,b\nb,c\n"
		numbered  = "1,2\n2,3\n"
		positions = "id,x,y\n1,0,0\n2,1,1\n"
		requests  = "time,path\n2024-05-01T10:00:00Z,/a\n2024-05-01T10:00:01Z,/b\n"
		timed     = "timestamp,method,path,ms\n1714557600,GET,/a,12\n1714557601,GET,/b,30\n"
	)
	s, path := startShell(t), filepath.Join(t.TempDir(), "table.csv")
	for content, want := range map[string]string{links: "network", numbered: "network", positions: "network", requests: "queue", timed: "queue"} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, front := range []string{"network", "requests", "queue"} {
			s.own.bringUp(s.own.named(front))
			if got := s.own.readerOf(path, ".csv").name; got != want {
				t.Errorf("from %s, %q went to %s", front, content, got)
			}
		}
	}
	if err := os.WriteFile(path, []byte("source,target,time\na,b,1714557600\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, front := range []string{"network", "files", "queue"} {
		s.own.bringUp(s.own.named(front))
		if got := s.own.readerOf(path, ".csv").name; got != front {
			t.Errorf("%s can read timed links, but they went to %s", front, got)
		}
	}
}

func TestRulesAreToldFromAScenario(t *testing.T) {
	const rules = "[[content]]\nname = \"pay\"\npath = \"/pay"
	s, path := startShell(t), filepath.Join(t.TempDir(), "some.toml")
	for _, content := range []string{rules, "files.\"r.toml\" = '''\n" + rules + "'''\n[[step]]\nsay = 'Hello'\n"} {
		if err := os.WriteFile(path, []byte("\ufeff"+content), 0o600); err != nil {
			t.Fatal(err)
		}
		s.open(path)
		s.settle()
		if scenario := strings.Contains(content, "Hello"); scenario != (s.lesson != nil) || s.own.current().name != "queue" || len(s.desk.Errors) > 0 {
			t.Errorf("%q: lesson %v, tab %s, errors %v", content, s.lesson != nil, s.own.current().name, s.desk.Errors)
		}
	}
}
