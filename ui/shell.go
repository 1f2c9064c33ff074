// Package ui is the window's shell: the tabs, the menus, the status line and the
// lesson bar. Start at [NewShell]. Each tab is a package of its own.
package ui

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The shell's preferences.
const (
	widthKey        = "window.width"
	heightKey       = "window.height"
	tabKey          = "window.tab"
	shadeKey        = "window.shade"
	presentationKey = "window.presentation"
	recentKey       = "window.recent"
	welcomedKey     = "window.welcomed"
)

// Metadata says what FyneApp.toml says, for a build that the fyne tool did not make.
func Metadata() fyne.AppMetadata {
	return fyne.AppMetadata{
		ID: "io.github.trustbench", Name: "Trustbench", Version: assets.Version, Release: true,
		Migrations: map[string]bool{"fyneDo": true},
	}
}

// Shell is the main window.
type Shell struct {
	app    fyne.App
	window fyne.Window
	prefs  fyne.Preferences

	own    *tabSet
	lesson *lesson // nil unless one is open

	recorder recorder.Recorder // what was done in the user's own tabs

	stage  *fyne.Container // holds the tabs that are in front
	bar    *lessonBar
	status *statusBar
}

// NewShell builds the window, on the user's Env.
func NewShell(app fyne.App, env *action.Env) *Shell {
	return newShell(app, desk.New(app.NewWindow("Trustbench"), app.Preferences(), env))
}

func newShell(app fyne.App, d *desk.Desk) *Shell {
	s := &Shell{app: app, window: d.Window, prefs: d.Prefs, stage: container.NewStack()}
	speakEnglish()
	s.applyTheme()
	s.status = newStatusBar(d, s.jobs, s.chooseLesson)
	s.bar = newLessonBar(s)
	d.Execute = s.recorder.Run
	s.own = s.newTabSet(d)
	d.OnOpened = s.remember

	s.window.SetPadded(false)
	bottom := container.New(layout.NewCustomPaddedVBoxLayout(0), s.bar.content, s.status.content)
	s.window.SetContent(widgets.Flush(nil, s.stage, bottom))
	s.window.Resize(firstSize(app, s.prefs))
	s.window.SetOnDropped(s.dropped)
	s.window.SetCloseIntercept(s.quit)
	s.window.SetMaster()
	return s
}

func (s *Shell) newTabSet(d *desk.Desk) *tabSet {
	b := newTabSet(d, s.refresh)
	d.Status, d.OnJobs, d.Report, d.Copy = s.status.say, s.status.watch, s.report, s.copy
	d.OnRun = func(o command.Outcome) {
		if s.lesson != nil && b == s.lesson.tabs {
			s.lesson.judge(o)
		}
	}
	return b
}

// Start shows the window, on a file unless that is empty.
func (s *Shell) Start(file string) {
	s.putInFront(s.own, s.prefs.String(tabKey))
	s.window.Show()
	switch {
	case file != "":
		s.open(file)
	case !s.prefs.Bool(welcomedKey):
		s.prefs.SetBool(welcomedKey, true)
		s.bar.welcome()
	}
}

// Close stops all work and deletes what a lesson left.
func (s *Shell) Close() {
	s.own.close()
	if s.lesson != nil {
		s.lesson.close()
	}
}

func (s *Shell) front() *tabSet {
	if s.lesson != nil {
		return s.lesson.tabs
	}
	return s.own
}

func (s *Shell) putInFront(b *tabSet, lab string) {
	s.stage.Objects = []fyne.CanvasObject{b.content}
	b.bringUp(b.named(lab))
	s.stage.Refresh()
}

// refresh brings the menus and the status line up to date with the tab in front.
func (s *Shell) refresh() {
	s.showMenus()
	s.status.say("")
}

func (s *Shell) jobs() []*desk.Job {
	if s.lesson == nil {
		return s.own.desk.Jobs()
	}
	return slices.Concat(s.own.desk.Jobs(), s.lesson.tabs.desk.Jobs())
}

func (s *Shell) applyTheme() {
	s.app.Settings().SetTheme(desk.NewTheme(s.shade(), s.prefs.Bool(presentationKey)))
}

func (s *Shell) shade() desk.Shade {
	return desk.Shade(s.prefs.StringWithFallback(shadeKey, string(desk.System)))
}

// remember puts a path at the head of the recent files.
func (s *Shell) remember(path string) {
	const kept = 8
	if path, err := filepath.Abs(path); err == nil {
		others := slices.DeleteFunc(slices.Clone(s.prefs.StringList(recentKey)), func(p string) bool { return p == path })
		s.prefs.SetStringList(recentKey, append([]string{path}, others[:min(len(others), kept-1)]...))
		s.showMenus()
	}
}

// quit closes the window once no work of the user's would be lost.
func (s *Shell) quit() {
	tab := s.own.current().name // before any question brings up another
	leave := func() {
		size := s.window.Canvas().Size()
		s.prefs.SetFloat(widthKey, float64(size.Width))
		s.prefs.SetFloat(heightKey, float64(size.Height))
		s.prefs.SetString(tabKey, tab)
		s.window.Close()
	}
	for _, p := range s.own.slots {
		if editor, ok := p.tab.(desk.Editor); ok && editor.Unsaved() {
			then := leave
			leave = func() {
				s.closeLesson()
				s.own.bringUp(p)
				s.own.desk.AskToSave(editor, then)
			}
		}
	}
	leave()
}

// firstSize returns the size that the user left the window at, or else one that fits a
// screen of 1920×1080 at the user's scale. Fyne tells neither the screen's size nor,
// before the window is shown, the scale that FYNE_SCALE sets.
func firstSize(app fyne.App, prefs fyne.Preferences) fyne.Size {
	asked, _ := strconv.ParseFloat(os.Getenv("FYNE_SCALE"), 64)
	scale := max(1, cmp.Or(asked, float64(app.Settings().Scale())))
	width := prefs.FloatWithFallback(widthKey, min(1280, 1920/scale))
	height := prefs.FloatWithFallback(heightKey, min(720, 1080/scale))
	return fyne.NewSize(float32(width), float32(height))
}
