package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// NewPages returns a row of names, and the place that shows the page of the chosen one, at first the first.
func NewPages(names []string, pages []fyne.CanvasObject) (row, shown fyne.CanvasObject) {
	pills, place := NewPills(nil), container.NewStack()
	pills.OnChosen = func(i int) {
		pills.Set(names, i)
		place.Objects = pages[i : i+1]
		place.Refresh()
	}
	pills.OnChosen(0)
	return container.NewHScroll(pills), place
}

// TurnPages goes forwards or back by one page, in the row of [Pills] that has the focus.
// Failing that it turns the first row of the dialog in front, or else calls turnTab.
func TurnPages(window fyne.Canvas, turnTab func(by int), by int) {
	if pills, ok := window.Focused().(*Pills); ok {
		pills.Turn(by)
		return
	}
	if window.Overlays().Top() == nil {
		turnTab(by)
		return
	}
	for _, o := range visibleIn(front(window)) {
		if pills, ok := o.(*Pills); ok {
			window.Focus(pills) // or typing would go on in a field that is out of sight
			pills.Turn(by)
			return
		}
	}
}
