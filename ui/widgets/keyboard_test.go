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
	list := NewList(func() int { return 30 }, func() fyne.CanvasObject { return widget.NewLabel("row") }, func(int, fyne.CanvasObject) {})
	table := NewTable()
	table.Set(view.Untyped("", []view.Column{{Name: "A"}}, make([]int, 30), func(int) []string { return []string{""} }))
	list.OnSelected = func(row int) { chosen = append(chosen, row) }
	table.OnRow = list.OnSelected
	for _, rows := range []fyne.CanvasObject{list, table} {
		chosen = nil
		window := showing(t, rows)
		window.FocusNext()
		press(window, fyne.KeyDown, fyne.KeyReturn, fyne.KeyPageDown, fyne.KeySpace, fyne.KeyEnd, fyne.KeyDown, fyne.KeyEnter, fyne.KeyHome, fyne.KeyUp, fyne.KeyReturn)
		if want := []int{1, 11, 29, 0}; !slices.Equal(chosen, want) {
			t.Errorf("%T chose %v, want %v", rows, chosen, want)
		}
	}
}

func TestPagesTurnInTheRowThatHasTheFocus(t *testing.T) {
	test.NewTempApp(t)
	row := func() *container.AppTabs {
		return container.NewAppTabs(container.NewTabItem("a", NewEntry("")), container.NewTabItem("b", NewEntry("")), container.NewTabItem("c", widget.NewLabel("")))
	}
	own, second := row(), row()
	window := showing(t, container.NewVBox(Turnable(second), own))
	TurnPages(window, Turning(own), -1)
	window.FocusNext()
	press(window, fyne.KeyRight)
	window.FocusNext() // into the second row's page
	TurnPages(window, Turning(own), 1)
	TurnPages(window, Turning(own), 1)
	if own.SelectedIndex() != 2 || second.SelectedIndex() != 0 {
		t.Errorf("the rows are at %d and %d", own.SelectedIndex(), second.SelectedIndex())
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
		column.Add(NewField("", func(string) error { return nil }))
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
