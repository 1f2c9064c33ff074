package editor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

// rowSet is some rows of a sheet, with the words that offer them.
type rowSet struct {
	name string
	rows []int
}

// rowSets returns the selection if there is one, and then what passes the filter.
func (t *Table) rowSets() (sets []*rowSet) {
	noun := t.sheet.noun()
	if len(t.selected) > 0 {
		sets = append(sets, &rowSet{"The selection: " + view.Count(len(t.selected), noun), t.selected})
	}
	shown := t.rows.Rows()
	which := cmp.Or(view.When(len(shown) == t.rows.Data().Len, "All: "), "What passes the filter: ")
	return append(sets, &rowSet{which + view.Count(len(shown), noun), shown})
}

// askEdit asks for a value to give many rows at once.
func (t *Table) askEdit() {
	b, window := t.newBulkEdit(), t.editor.desk.Window
	b.form.Ask(window, "Edit "+t.sheet.noun()+"s", "", "Set", b.apply)
	if b.column != "" {
		widgets.FocusEntry(window, b.form.Field("Value").Entry)
	}
}

// bulkEdit is the dialog that sets one column of some rows.
type bulkEdit struct {
	editor *Editor
	graph  *topology.Graph
	sheet  sheet
	form   *form.Form

	rows                 *rowSet
	column, added, value string
}

func (t *Table) newBulkEdit() *bulkEdit {
	sets, columns := t.rowSets(), t.sheet.editable()
	b := &bulkEdit{editor: t.editor, graph: t.graph, sheet: t.sheet, form: form.New(nil, ""), rows: sets[0]}
	form.Choice(b.form, "Change", &b.rows, sets, func(set *rowSet) string { return set.name })
	addedLabel := "New attribute"
	if len(columns) > 0 {
		headings := t.rows.Data().Header()
		b.column = columns[max(0, slices.Index(columns, headings[min(t.rows.Column(), len(headings)-1)]))]
		form.Choice(b.form, "Column", &b.column, columns, func(name string) string { return widgets.Excerpt(name, 60) })
		addedLabel = "Or a new one"
	}
	b.value = b.current()
	added := form.Entry(b.form, addedLabel, &b.added, form.Text().Like("the name of an attribute")).Check(func() error {
		if b.column != "" && b.added == "" {
			return nil
		}
		return b.try(nil, "0")
	})
	value := form.Entry(b.form, "Value", &b.value, form.Text()).Hint("An empty value removes an attribute.")
	value.Check(func() error {
		if added.Err() == nil { // a wrong name has its own mark
			return b.try(b.rows.rows[:min(1, len(b.rows.rows))], b.value)
		}
		return nil
	})
	offered := b.value
	b.form.OnChanged = func() { // until the user types a value, it follows the rows and the column
		if now := b.current(); b.value == offered && now != offered {
			b.value, offered = now, now
			value.Show()
			b.form.Recheck()
		}
	}
	return b
}

// current returns what the rows have in the column, if they all have the same.
func (b *bulkEdit) current() (text string) {
	data := b.sheet.table()
	column := slices.Index(data.Header(), b.target())
	if column < 0 || len(b.rows.rows) > crowd {
		return ""
	}
	for k, row := range b.rows.rows {
		cell := data.Row(row)[column].Whole()
		if k > 0 && cell != text || len(cell) > longestTyped {
			return ""
		}
		text = cell
	}
	return text
}

// longestTyped is well short of what would freeze an entry.
const longestTyped = 1000

func (b *bulkEdit) target() string { return cmp.Or(strings.TrimSpace(b.added), b.column) }

// try reports why rows could not be given a value.
func (b *bulkEdit) try(rows []int, value string) error {
	_, err := b.sheet.set(rows, b.target(), strings.TrimSpace(value))
	return err
}

// apply makes the change as one edit. It is worked out in the background, since the rows may be many.
func (b *bulkEdit) apply() {
	e, rows, column, value := b.editor, b.rows.rows, b.target(), strings.TrimSpace(b.value)
	if len(rows) == 0 {
		e.desk.Status("No row passes the filter, so nothing was changed.")
		return
	}
	var change edit
	e.desk.Work("Changing the "+b.sheet.noun()+"s", func(ctx context.Context, _ *action.Env) (err error) {
		if change, err = b.sheet.set(rows, column, value); err == nil && len(rows) > crowd {
			change, err = change.swap(b.graph)
		}
		return cmp.Or(err, ctx.Err())
	}, func(err error) {
		if e.stillIs(b.graph, err) {
			e.do(change)
			count := view.Count(len(rows), b.sheet.noun())
			e.desk.Status(fmt.Sprintf("Set %s for %s. Ctrl+Z takes it back.", column, count))
		}
	})
}
