package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/ui/desk"
)

// tabArea is the middle of the window. It shows a lesson's tabs while one is open, and otherwise the user's own.
type tabArea struct {
	content *fyne.Container
	own     *tabSet
	lesson  *lesson // nil unless one is open
}

func (a *tabArea) front() *tabSet {
	if a.lesson != nil {
		return a.lesson.tabs
	}
	return a.own
}

func (a *tabArea) putInFront(tabs *tabSet, lab string) {
	a.content.Objects = []fyne.CanvasObject{tabs.content}
	tabs.bringUp(tabs.named(lab))
	a.content.Refresh()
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
