package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/lesson"
	"github.com/trustbench/trustbench/ui/widgets"
)

// tabArea is the window but for its status line. It shows the user's own tabs, or else a lesson:
// its stage, or its tabs.
type tabArea struct {
	content *fyne.Container
	own     *tabSet
	lesson  *openLesson // nil unless one is open
}

// openLesson is a lesson with tabs of its own, so that it disturbs nothing of the user's.
type openLesson struct {
	*lesson.Lesson
	tabs *tabSet
}

func (l *openLesson) close() {
	l.tabs.close()
	l.Close()
}

func newTabArea() *tabArea { return &tabArea{content: container.NewStack()} }

// staged reports whether a lesson's stage hides all tabs.
func (a *tabArea) staged() bool { return a.lesson != nil && !a.lesson.Exploring() }

func (a *tabArea) front() *tabSet {
	if a.lesson != nil {
		return a.lesson.tabs
	}
	return a.own
}

// outcome returns the result that is in sight, which may be none.
func (a *tabArea) outcome() command.Outcome {
	if a.staged() {
		return a.lesson.Outcome()
	}
	return a.front().current().tab.Outcome()
}

// show fills the area. strip lies under the rest, and may be nil.
func (a *tabArea) show(main, strip fyne.CanvasObject) {
	a.own.desk.Window.Canvas().Unfocus() // or keys would go on to a control that is out of sight
	a.content.Objects = []fyne.CanvasObject{widgets.Flush(nil, main, strip)}
	a.content.Refresh()
}

// showOwn brings up one of the user's tabs, or the last if there is none of that name.
func (a *tabArea) showOwn(lab string) {
	a.own.bringUp(a.own.named(lab))
	a.show(a.own.content, nil)
}

// jobs returns the work of the user's tabs, and then that of the lesson's.
func (a *tabArea) jobs() []*desk.Job {
	if a.lesson == nil {
		return a.own.desk.Jobs()
	}
	return slices.Concat(a.own.desk.Jobs(), a.lesson.tabs.desk.Jobs())
}

func (a *tabArea) close() {
	a.own.close()
	if a.lesson != nil {
		a.lesson.close()
	}
}
