// Package desk is what the window's shell and its tabs know of each other. A tab
// is handed a [Desk] and provides a [Tab]. Package desktest makes a desk for tests.
package desk

import (
	"context"
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
)

// Desk runs a tab's commands and speaks to the user for it. Unless a method says
// otherwise, it is called on the window's goroutine, and so are its callbacks.
type Desk struct {
	Window fyne.Window
	Prefs  fyne.Preferences // outlive the program, except on a lesson's desk

	// Env is where commands run. Read it afresh at each use, since a lesson
	// replaces it at every step.
	Env *action.Env

	// TopFolder, if set, is a folder that the Up button of [Desk.ChooseFile] never leads out of.
	TopFolder string

	// Execute is how [Run] runs an action, on the job's goroutine.
	Execute func(context.Context, *action.Env, action.Action) command.Outcome

	// Do runs a function on the window's goroutine, later. Call it from any other.
	Do func(func())

	Status   func(text string)     // puts a line in the status bar
	Fail     func(err error)       // shows an error in a dialog
	OnJobs   func()                // the list of [Desk.Jobs] has changed
	OnRun    func(command.Outcome) // a command has given a result
	Report   func(command.Outcome) // asks where to save a result's report
	Copy     func(command.Outcome) // puts a result's command on the clipboard
	OnOpened func(path string)     // a tab calls it for the list of recent files

	jobs []*Job
}

// New returns a desk on a window, for the shell to add its callbacks to.
func New(window fyne.Window, prefs fyne.Preferences, env *action.Env) *Desk {
	d := &Desk{
		Window: window, Prefs: prefs, Env: env, Execute: command.Run, Do: fyne.Do,
		Status: func(string) {}, OnJobs: func() {}, OnRun: func(command.Outcome) {}, OnOpened: func(string) {},
		Report: func(command.Outcome) {}, Copy: func(command.Outcome) {},
	}
	d.Fail = d.showError
	return d
}

// InLesson reports whether the desk is a lesson's, and so sandboxed.
func (d *Desk) InLesson() bool { return d.Env.Sandboxed() }

// OwnPath returns where a tab may keep a file or folder of its own, such as an
// unsaved drawing, so that commands can reach it through the Env's Files. The
// folder that holds it may not exist yet.
func (d *Desk) OwnPath(name string) string {
	if d.InLesson() {
		return name
	}
	return filepath.Join(d.Env.Workspace.Dir(), name)
}

func (d *Desk) report(err error) {
	switch {
	case errors.Is(err, context.Canceled):
		d.Status("Stopped.")
	case err != nil:
		d.Fail(err)
	}
}
