// Package desktest lets a test stand in for the window's goroutine.
package desktest

import (
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/ui/desk"
)

// Desk is a real desk on a test window and a scratch workspace. Callbacks and
// frames run only inside Settle and Until, on the test's goroutine.
type Desk struct {
	*desk.Desk
	Errors     []error // what would have been shown in dialogs
	LastStatus string

	t      testing.TB
	posted chan func()
}

// New returns a desk that is closed with the test. No click in its file dialogs
// leads above the working folder.
func New(t testing.TB) *Desk {
	t.Helper()
	ws, err := workspace.At(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	app := test.NewTempApp(t)
	app.Settings().SetTheme(desk.NewTheme(desk.Light, false))
	window := app.NewWindow("")
	window.Resize(fyne.NewSize(1280, 720))
	env := action.NewEnv(ws)
	d := &Desk{Desk: desk.New(window, app.Preferences(), env), t: t, posted: make(chan func(), 1<<12)}
	if d.TopFolder, err = filepath.Abs("."); err != nil {
		t.Fatal(err)
	}
	d.Do = func(fn func()) { d.posted <- fn }
	d.Fail = func(err error) { d.Errors = append(d.Errors, err) }
	d.Status = func(text string) { d.LastStatus = text }
	t.Cleanup(func() {
		d.Close()
		if err := env.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

// Settle runs callbacks until no job is left.
func (d *Desk) Settle() {
	d.t.Helper()
	d.Until(func() bool { return len(d.Jobs()) == 0 })
}

// Until runs callbacks and frames until the condition holds.
func (d *Desk) Until(condition func() bool) {
	d.t.Helper()
	hung := time.After(2 * time.Minute)
	for !condition() {
		select {
		case fn := <-d.posted:
			fn()
		case <-hung:
			d.t.Fatalf("the condition never came to hold; errors shown: %v", d.Errors)
		}
	}
}
