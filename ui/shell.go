// Package ui is the window's shell: the tabs, the menus, and the status line.
// Start at [NewShell]. Each tab is a package of its own.
package ui

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/marking"
	"github.com/trustbench/trustbench/ui/queue"
	"github.com/trustbench/trustbench/ui/recording"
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

// Shell is the main window. It joins the parts to each other, and opens and closes them.
type Shell struct {
	window fyne.Window
	prefs  fyne.Preferences

	tabs    *tabArea
	status  *statusBar
	lessons *lessonRunner
	export  *exporter
	menus   *menuBar
}

// NewShell builds the window, on the user's Env.
func NewShell(app fyne.App, env *action.Env) *Shell {
	return newShell(app, desk.New(app.NewWindow("Trustbench"), app.Preferences(), env))
}

func newShell(app fyne.App, d *desk.Desk) *Shell {
	speakEnglish()
	look := appearance{app.Settings(), d.Prefs}
	look.apply()

	s := &Shell{window: d.Window, prefs: d.Prefs, tabs: newTabArea()}
	s.status = newStatusBar(d, s.tabs.jobs, func() { s.lessons.choose() })
	s.export = &exporter{desk: d, tabs: s.tabs, recorder: new(recorder.Recorder), clipboard: app.Clipboard()}
	s.lessons = &lessonRunner{
		desk: d, tabs: s.tabs, status: s.status, newTabSet: s.newTabSet, report: s.export.reportLesson,
	}
	s.menus = &menuBar{
		desk: d, tabs: s.tabs, lessons: s.lessons, export: s.export, look: look, open: s.open, quit: s.quit,
	}
	s.menus.recording, s.menus.marking = recording.New(d, s.export.recorder, s.lessons.preview), marking.New(d)
	s.menus.recording.OnSaved = s.menus.marking.Propose
	s.tabs.own = s.newTabSet(d)
	d.Execute, d.OnOpened = s.export.recorder.Run, s.menus.addRecent

	s.window.SetPadded(false)
	s.window.SetContent(widgets.Flush(nil, s.tabs.content, s.status.content))
	s.window.Canvas().SetOnTypedKey(s.lessons.typedKey)
	s.window.Resize(firstSize(app, s.prefs))
	s.window.SetOnDropped(s.dropped)
	s.window.SetCloseIntercept(s.quit)
	s.window.SetMaster()
	return s
}

// newTabSet joins a desk to the status line and the exports, and puts the four tabs on it.
func (s *Shell) newTabSet(d *desk.Desk) *tabSet {
	d.Status, d.OnJobs, d.Report, d.Copy = s.status.say, s.status.watch, s.export.report, s.export.copy
	return newTabSet(d, s.menus.refresh)
}

// Start shows the window, on a file unless that is empty.
func (s *Shell) Start(file string) {
	s.tabs.showOwn(s.prefs.String(tabKey))
	s.window.Show()
	switch {
	case file != "":
		s.open(file)
	case !s.prefs.Bool(welcomedKey):
		s.prefs.SetBool(welcomedKey, true)
		s.tabs.show(s.tabs.own.content, newWelcome(s.lessons.choose, func() { s.tabs.showOwn("") }))
	}
}

// Close stops all work and deletes what a lesson left.
func (s *Shell) Close() {
	s.tabs.close()
	s.menus.recording.Close()
}

// dropped opens each item in turn, but for logs, which together are one trace.
func (s *Shell) dropped(_ fyne.Position, items []fyne.URI) {
	var logs []string
	own := s.tabs.own
	for _, item := range items {
		path := filepath.FromSlash(item.Path())
		info, err := os.Stat(path)
		isData := err == nil && !info.IsDir() && extensionOf(path) != ".toml"
		if isData && own.readerOf(path, extensionOf(path)) == own.named("queue") {
			logs = append(logs, path)
		} else {
			s.open(path)
		}
	}
	if len(logs) > 0 {
		s.lessons.close()
		own.bringUp(own.named("queue")).(*queue.Tab).OpenTrace(logs)
	}
}

// open hands a path to the tab that it is for, or plays it if it is a scenario or a lesson's name.
func (s *Shell) open(path string) {
	extension := extensionOf(path)
	var p *slot
	switch info, err := os.Stat(path); {
	case strings.HasPrefix(path, "sample:"):
		p = s.tabs.own.named("network")
	case err != nil && isLesson(path):
		s.lessons.open(path)
		return
	case err != nil:
		s.tabs.own.desk.Fail(err)
		return
	case info.IsDir():
		p = s.tabs.own.named("files")
	case extension != ".toml":
		p = s.tabs.own.readerOf(path, extension)
	case isRules(headOf(path, 1<<20)):
		p = s.tabs.own.named("queue")
	default:
		s.lessons.open(path)
		return
	}
	s.lessons.close()
	s.tabs.own.bringUp(p).Open(path)
}

// quit closes the window once no work of the user's would be lost.
func (s *Shell) quit() {
	tab := s.tabs.own.current().name // before any question brings up another
	leave := func() {
		size := s.window.Canvas().Size()
		s.prefs.SetFloat(widthKey, float64(size.Width))
		s.prefs.SetFloat(heightKey, float64(size.Height))
		s.prefs.SetString(tabKey, tab)
		s.window.Close()
	}
	for _, p := range s.tabs.own.slots {
		if editor, ok := p.tab.(desk.Editor); ok && editor.Unsaved() {
			then := leave
			leave = func() {
				s.lessons.close()
				s.tabs.own.bringUp(p)
				s.tabs.own.desk.AskToSave(editor, then)
			}
		}
	}
	if !s.menus.recording.Unsaved() {
		leave()
		return
	}
	s.tabs.own.desk.Ask("The scenario that you are writing has not been saved.", "Quit", func(yes bool) {
		if yes {
			leave()
		}
	})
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
