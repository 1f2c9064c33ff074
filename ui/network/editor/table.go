package editor

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Table lists an editor's nodes or links with their attributes. It shares the editor's selection.
type Table struct {
	Content fyne.CanvasObject

	editor          *Editor
	kinds           *widgets.Pills
	rows            *widgets.Table
	selectAll, edit *widgets.Button

	ofLinks  bool
	graph    *topology.Graph // that the sheet is of
	sheet    sheet
	selected []int // rows, in order
	anchor   int   // the row from which Shift extends the selection
}

// NewTable returns a table that is empty until [Table.Show].
func NewTable(e *Editor) *Table {
	t := &Table{editor: e, rows: widgets.NewTable()}
	t.kinds = widgets.NewPills(func(i int) {
		t.ofLinks, t.graph = i == 1, nil
		t.rows.ScrollToTop()
		t.Show()
	})
	t.selectAll = widgets.NewButton(e.desk.Status, "Select these", nil, "Select the nodes that pass the filter.",
		func() { t.choose(t.rows.Rows()) })
	t.edit = widgets.NewButton(e.desk.Status, "Edit…", nil,
		"Set a column for the selection, or for all the rows that pass the filter.", t.askEdit)
	t.rows.OnRow = func(row int) { t.clicked(row, heldKeys()) }
	t.rows.Marked = func(row int) bool {
		_, found := slices.BinarySearch(t.selected, row)
		return found
	}
	side := container.NewVBox(t.kinds, t.selectAll, t.edit)
	t.Content = container.NewBorder(nil, nil,
		container.NewHBox(container.NewVScroll(container.NewPadded(side)), widget.NewSeparator()), nil, t.rows)
	return t
}

func heldKeys() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

// Show brings the table up to date. It is cheap if neither the network nor the selection has changed.
func (t *Table) Show() {
	g := t.editor.Graph()
	changed := g != t.graph
	if changed {
		t.graph = g
		kind := 0
		if t.ofLinks {
			t.sheet, kind = newLinkSheet(g), 1
		} else {
			t.sheet = newNodeSheet(g)
		}
		t.kinds.Set([]string{"Nodes", "Links"}, kind)
		t.rows.Set(t.sheet.table())
		empty := view.When(t.rows.Data().Len == 0, "The network has no "+t.sheet.noun()+"s yet.")
		t.edit.DisableBecause(empty)
		t.selectAll.DisableBecause(cmp.Or(empty,
			view.When(t.ofLinks, "Links are selected one at a time. Filter them to edit several.")))
	}
	if selected := t.sheet.selected(t.editor.selected); !slices.Equal(selected, t.selected) {
		t.selected = selected
		t.rows.Refresh()
	}
}

// clicked selects a row. Ctrl adds it or takes it out, and Shift selects all from the last one clicked.
func (t *Table) clicked(row int, held fyne.KeyModifier) {
	switch {
	case t.ofLinks || held&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) == 0:
		t.anchor = row
		t.choose([]int{row})
	case held&fyne.KeyModifierShift != 0:
		shown := t.rows.Rows()
		from, to := max(slices.Index(shown, t.anchor), 0), slices.Index(shown, row)
		t.choose(shown[min(from, to) : max(from, to)+1])
	case slices.Contains(t.selected, row):
		t.choose(slices.DeleteFunc(slices.Clone(t.selected), func(other int) bool { return other == row }))
	default:
		t.anchor = row
		t.choose(append([]int{row}, t.selected...))
	}
}

func (t *Table) choose(rows []int) {
	e := t.editor
	e.selected = t.sheet.selection(rows)
	e.changed()
	e.commands.revealSelected()
	if len(rows) > 1 {
		e.desk.Status("Selected " + view.Count(len(rows), t.sheet.noun()) + ".")
	}
}
