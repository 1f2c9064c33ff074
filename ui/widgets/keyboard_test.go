package widgets

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

func showing(t *testing.T, content fyne.CanvasObject) fyne.Canvas {
	window := test.NewTempWindow(t, content)
	window.Resize(fyne.NewSize(400, 200))
	return window.Canvas()
}

func press(window fyne.Canvas, keys ...fyne.KeyName) {
	for _, key := range keys {
		window.Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func TestTheKeysChooseTheSameRowsOfAListAndATable(t *testing.T) {
	test.NewTempApp(t)
	var chosen []int
	list := NewList(func() int { return 30 }, func() fyne.CanvasObject { return widget.NewLabel("row") },
		func(int, fyne.CanvasObject) {})
	table := NewTable()
	table.Set(view.NewTable("", []view.Column{{Name: "A"}}, make([]int, 30), func(int) []view.Cell {
		return []view.Cell{{}}
	}))
	list.OnSelected = func(row int) { chosen = append(chosen, row) }
	table.OnRow = list.OnSelected
	for _, rows := range []fyne.CanvasObject{list, table} {
		chosen = nil
		window := showing(t, rows)
		window.FocusNext()
		press(window, fyne.KeyDown, fyne.KeyReturn, fyne.KeyPageDown, fyne.KeySpace, fyne.KeyEnd,
			fyne.KeyDown, fyne.KeyEnter, fyne.KeyHome, fyne.KeyUp, fyne.KeyReturn)
		if want := []int{1, 11, 29, 0}; !slices.Equal(chosen, want) {
			t.Errorf("%T chose %v, want %v", rows, chosen, want)
		}
	}
}

func TestPagesTurnInTheRowThatHasTheFocusOrElseInTheDialog(t *testing.T) {
	test.NewTempApp(t)
	var turned []string
	row := func(name string) *Pills { return NewPills(func(int) { turned = append(turned, name) }, "a", "b") }
	window := test.NewTempWindow(t, row("focused"))
	turn := func() { TurnPages(window.Canvas(), func(int) { turned = append(turned, "tab") }, 1) }
	turn()
	window.Canvas().FocusNext()
	turn()
	ShowDialog(window, NewDialog(window, "Title", "Close", row("dialog")))
	turn()
	if want := []string{"tab", "focused", "dialog"}; !slices.Equal(turned, want) {
		t.Errorf("turned %v, want %v", turned, want)
	}
}

func TestAHintGoesWithThePointerButAPressHasTheLastWord(t *testing.T) {
	test.NewTempApp(t)
	var status string
	button := NewButton(func(text string) { status = text }, "Save", nil, "Saves.", func() { status = "Saved." })
	if button.MouseIn(nil); status != "Saves." {
		t.Errorf("under the pointer: %q", status)
	}
	if button.MouseOut(); status != "" {
		t.Errorf("after it: %q", status)
	}
	button.FocusGained()
	button.Press()
	if button.FocusLost(); status != "Saved." {
		t.Errorf("after a press: %q", status)
	}
}

func TestAControlScrollsIntoViewWithTheFocus(t *testing.T) {
	test.NewTempApp(t)
	column := container.NewVBox()
	for range 20 {
		column.Add(NewEntry(""))
	}
	pane := container.NewVScroll(column)
	window := showing(t, pane)
	if window.FocusPrevious(); pane.Offset.Y+pane.Size().Height < column.Size().Height-1 {
		t.Errorf("at the last field the offset is %v", pane.Offset)
	}
	if window.FocusNext(); pane.Offset.Y != 0 {
		t.Errorf("at the first it is %v", pane.Offset)
	}
}
