package widgets

import (
	"fmt"
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action"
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

func TestATableMayEmptyWhileItsScrollBarIsDragged(t *testing.T) {
	test.NewTempApp(t)
	rows := func(count int) action.Table {
		return action.NewTable("", []action.Column{{Name: "A"}, {Name: "B"}, {Name: "C"}}, make([]int, count),
			func(i int) []string { return []string{strconv.Itoa(i), "", ""} })
	}
	table := NewTable()
	table.Set(rows(100))
	test.NewTempWindow(t, table).Resize(fyne.NewSize(600, 200))
	scroll := partOf(table, "*widget.Scroll").(*container.Scroll)
	bar := partOf(partOf(scroll, "*widget.scrollBarArea"), "*widget.scrollBar").(fyne.Draggable)
	down := &fyne.DragEvent{Dragged: fyne.NewDelta(0, 5)}
	if bar.Dragged(down); scroll.Offset.Y <= 0 {
		t.Fatal("the drag did not scroll")
	}
	table.Set(rows(0))
	for range 3 {
		bar.Dragged(down)
	}
	if !scroll.Offset.IsZero() {
		t.Errorf("the offset is %v", scroll.Offset)
	}
}
