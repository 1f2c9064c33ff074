package widgets

import (
	"fmt"
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

// partOf returns the last visible part of a widget that has the named type.
func partOf(w fyne.CanvasObject, kind string) (found fyne.CanvasObject) {
	for _, part := range test.WidgetRenderer(w.(fyne.Widget)).Objects() {
		if part.Visible() && fmt.Sprintf("%T", part) == kind {
			found = part
		}
	}
	return found
}

func TestRowsMayVanishWhileTheirScrollBarIsDragged(t *testing.T) {
	test.NewTempApp(t)
	count := 0
	label := func() fyne.CanvasObject { return widget.NewLabel("row") }
	table := NewTable()
	fill := func(rows fyne.CanvasObject, with int) {
		count = with
		table.Set(view.NewTable("", []view.Column{{Name: "A"}, {Name: "B"}, {Name: "C"}}, make([]int, count),
			func(i int) []view.Cell { return []view.Cell{view.Text(strconv.Itoa(i)), view.Text(""), view.Text("")} }))
		rows.Refresh()
	}
	for _, rows := range []fyne.CanvasObject{
		table,
		NewList(func() int { return count }, label, func(widget.ListItemID, fyne.CanvasObject) {}),
	} {
		fill(rows, 100)
		showing(t, rows)
		scroll := partOf(rows, "*widget.Scroll").(*container.Scroll)
		bar := partOf(partOf(scroll, "*widget.scrollBarArea"), "*widget.scrollBar").(fyne.Draggable)
		down := &fyne.DragEvent{Dragged: fyne.NewDelta(0, 5)}
		if bar.Dragged(down); scroll.Offset.Y <= 0 {
			t.Fatalf("the drag did not scroll the %T", rows)
		}
		fill(rows, 0)
		for range 3 {
			bar.Dragged(down)
		}
		if !scroll.Offset.IsZero() {
			t.Errorf("the offset of the %T is %v", rows, scroll.Offset)
		}
	}
}
