package widgets

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

func sizes() view.Table {
	names := []string{"Pear", "fig", "plum", "Peach"}
	return view.Table{
		Columns: []view.Column{view.Words("Name"), view.Figures("Size")}, Len: len(names),
		Row: func(i int) []view.Cell { return []view.Cell{view.Text(names[i]), view.Int([]int{1000, 9, 80, 9}[i])} },
	}
}

// chosenRows chooses every row that is shown, and returns what OnRow was told.
func chosenRows(table *Table) (chosen []int) {
	table.OnRow = func(i int) { chosen = append(chosen, i) }
	for row := range table.shownRows() {
		table.Select(widget.TableCellID{Row: row})
	}
	return chosen
}

func TestATableSortsByValueAndFiltersAndStillNamesTheOriginalRow(t *testing.T) {
	test.NewTempApp(t)
	table := NewTable()
	table.Set(sizes())
	window := showing(t, table)
	clickSize := func() { test.TapCanvas(window, fyne.NewPos(table.widths[0]+25, 15)) }
	for _, step := range []struct {
		name string
		do   func()
		want []int
	}{
		{"a click", clickSize, []int{1, 3, 2, 0}},
		{"a second click", clickSize, []int{0, 2, 1, 3}},
		{"a filter", func() { table.Filter(" pE") }, []int{0, 3}},
		{"new rows", func() { table.Set(sizes()) }, []int{0, 3}},
		{"no match", func() { table.Filter("quince") }, nil},
		{"a third click", func() { table.Filter(""); clickSize() }, []int{0, 1, 2, 3}},
		{"the keys", func() { window.Focus(table); press(window, fyne.KeyRight); table.TypedRune('s') }, []int{1, 3, 2, 0}},
		{"other columns", func() { table.Set(view.Facts("", view.Fact{Name: "b"}, view.Fact{Name: "a"})) }, []int{0, 1}},
	} {
		step.do()
		if got := chosenRows(table); !slices.Equal(got, step.want) {
			t.Errorf("after %s the rows are %v, want %v", step.name, got, step.want)
		}
	}
}

func TestAMarkedRowHasRoomForItsBoldLetters(t *testing.T) {
	test.NewTempApp(t)
	text := strings.Repeat("An old request still runs. ", 2)
	table := NewTable()
	table.Marked = func(int) bool { return true }
	table.Set(view.Facts("", view.Fact{Name: text}))
	needed := widget.NewLabelWithStyle(text, fyne.TextAlignLeading, fyne.TextStyle{Bold: true}).MinSize().Width
	if table.widths[0] < needed {
		t.Errorf("the column is %g wide, and needs %g", table.widths[0], needed)
	}
}

func TestALongTableMakesFewRowsUntilItIsSorted(t *testing.T) {
	test.NewTempApp(t)
	made := 0
	data := view.Table{Columns: []view.Column{view.Figures("N")}, Len: 1_000_000, Row: func(i int) []view.Cell {
		made++
		return []view.Cell{view.Int(i)}
	}}
	table := NewTable()
	table.Set(data)
	if showing(t, table); made > 2000 {
		t.Errorf("%d rows were made", made)
	}
	data.Len = 2*rowsAtOnce + 1
	var rows []int
	rowOrder{direction: descending}.inBackground(t.Context(), data, func(sorted []int) { rows = sorted })
	if len(rows) != data.Len || rows[0] != data.Len-1 {
		t.Errorf("%d rows, from %v", len(rows), rows[:min(1, len(rows))])
	}
}

func TestPillsFollowClicksAndArrows(t *testing.T) {
	test.NewTempApp(t)
	names := []string{"One", "Two", "Three"}
	var chosen []int
	pills := NewPills(nil, names...)
	pills.OnChosen = func(i int) {
		chosen = append(chosen, i)
		pills.Set(names, i)
	}
	window := showing(t, pills)
	window.FocusNext()
	press(window, fyne.KeyLeft, fyne.KeyRight) // from none, and around both ends
	test.TapAt(pills, fyne.NewPos(pills.pillSize("One").Width+1, 5))
	test.TapAt(pills, fyne.NewPos(pills.MinSize().Width+1, 5)) // beside the last name
	pills.Set(names, -1)
	press(window, fyne.KeyRight)
	if want := []int{2, 0, 1, 0}; !slices.Equal(chosen, want) {
		t.Errorf("chose %v, want %v", chosen, want)
	}
}

func TestALongTableThatIsNotYetShownMakesNothingForEachRow(t *testing.T) {
	test.NewTempApp(t)
	const rows = 100_000
	data := view.NewTable("", []view.Column{view.Figures("N")}, make([]int, rows), func(n int) []view.Cell {
		return []view.Cell{view.Int(n)}
	})
	if made := testing.AllocsPerRun(1, func() { NewTable().Set(data) }); made > rows/2 {
		t.Errorf("%.0f allocations for %d rows", made, rows)
	}
}
