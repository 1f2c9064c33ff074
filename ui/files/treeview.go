package files

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// treeView shows the model's rows, between a search field and a choice of problems.
type treeView struct {
	model   *model
	list    *rowList
	empty   *widget.Label
	search  *widgets.Entry
	choice  *widgets.Select
	choices []filter // its options, without the search
	listed  int      // the model's listing that is on show
	changed func()   // the selection or the ticks have
	content fyne.CanvasObject
}

// A rowList is a list with keys of its own. The usual ones move only a highlight,
// and could neither fold nor tick a row.
type rowList struct {
	widgets.List
	typed   func(fyne.KeyName)
	focused func()
}

// TypedKey implements [fyne.Focusable].
func (l *rowList) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		l.List.TypedKey(key)
	} else {
		l.typed(key.Name)
	}
}

// FocusGained implements [fyne.Focusable].
func (l *rowList) FocusGained() {
	l.List.FocusGained()
	l.focused()
}

func newTreeView(m *model, status func(string), changed func()) *treeView {
	v := &treeView{model: m, empty: &widget.Label{Importance: widget.LowImportance}, changed: changed}
	v.list = &rowList{typed: v.typed, focused: func() {
		status("Up and Down select a row, Left and Right fold a folder, and Space ticks.")
	}}
	v.list.ExtendBaseWidget(v.list)
	v.list.Length = func() int { return len(m.rows) }
	v.list.CreateItem = func() fyne.CanvasObject { return newRow(v.toggle, v.tick) }
	v.list.UpdateItem = func(i int, item fyne.CanvasObject) {
		item.(*row).show(m.rows[i], m.isOpen(m.rows[i]), m.isTicked(m.rows[i]))
	}
	v.list.HideSeparators = true
	v.list.OnSelected = func(i int) {
		if m.selected != m.rows[i] {
			m.selected = m.rows[i]
			changed()
		}
	}
	v.search, v.choice = widgets.NewEntry(""), widgets.NewSelect(nil, func(string) { v.applyFilter() })
	v.search.PlaceHolder, v.search.OnChanged = "Find a file", func(string) { v.applyFilter() }
	v.search.OnSubmitted = func(string) { v.selectFirstMatch() }
	v.showFilter()
	v.empty.Alignment, v.empty.Wrapping = fyne.TextAlignCenter, fyne.TextWrapWord
	rows := container.NewStack(v.list, container.NewVBox(v.empty))
	v.content = container.NewStack(widgets.NewTint(), container.NewPadded(widgets.Between(v.search, rows, v.choice)))
	return v
}

// applyFilter lists the rows that the search field and the choice ask for.
func (v *treeView) applyFilter() {
	f := v.choices[max(0, v.choice.SelectedIndex())]
	if f.search = v.search.Text; f != v.model.filter {
		v.model.setFilter(f)
		v.update()
	}
}

// showFilter offers each kind of problem that was found, and sets the controls to the model's filter.
func (v *treeView) showFilter() {
	chosen, counts := v.model.filter, map[state]int{}
	if v.model.tree != nil {
		maps.Copy(counts, v.model.tree.problems)
	}
	if chosen.problem != "" && counts[chosen.problem] == 0 {
		counts[chosen.problem] = 0 // it stays on offer while it is chosen
	}
	v.choices, v.choice.Options = []filter{{}, {problemsOnly: true}}, []string{"All files", "Problems only"}
	for _, problem := range slices.Sorted(maps.Keys(counts)) {
		v.choices = append(v.choices, filter{problemsOnly: true, problem: problem})
		v.choice.Options = append(v.choice.Options, view.Capital(string(problem))+counted(counts[problem], 0))
	}
	option := filter{problemsOnly: chosen.problemsOnly, problem: chosen.problem}
	v.choice.Selected = v.choice.Options[slices.Index(v.choices, option)]
	v.choice.Refresh()
	if v.search.Text != chosen.search {
		v.search.SetText(chosen.search)
	}
}

// selectFirstMatch is for Return in the search field.
func (v *treeView) selectFirstMatch() {
	if i := slices.IndexFunc(v.model.rows, v.model.filter.matcher()); i >= 0 {
		v.goTo(i)
	}
}

// pageOfRows is how far Page Up and Page Down go.
const pageOfRows = 10

func (v *treeView) typed(key fyne.KeyName) {
	m := v.model
	at := slices.Index(m.rows, m.selected)
	if at < 0 {
		v.goTo(0)
		return
	}
	o := m.selected
	open := len(o.children) > 0 && m.isOpen(o)
	switch key {
	case fyne.KeyUp:
		v.goTo(at - 1)
	case fyne.KeyDown:
		v.goTo(at + 1)
	case fyne.KeyPageUp:
		v.goTo(at - pageOfRows)
	case fyne.KeyPageDown:
		v.goTo(at + pageOfRows)
	case fyne.KeyHome:
		v.goTo(0)
	case fyne.KeyEnd:
		v.goTo(len(m.rows))
	case fyne.KeySpace:
		v.tick(o)
	case fyne.KeyLeft:
		if open {
			v.toggle(o)
		} else {
			v.goTo(slices.Index(m.rows, o.parent))
		}
	case fyne.KeyRight:
		if len(o.children) > 0 && !open {
			v.toggle(o)
		}
	}
}

// goTo selects the row nearest to an index, and moves the list's focus there.
func (v *treeView) goTo(i int) {
	i = max(0, min(i, len(v.model.rows)-1))
	v.list.Highlight(i)
	v.list.Select(i)
}

func (v *treeView) tick(o *object) {
	v.model.tick(o)
	v.list.Refresh()
	v.changed()
}

func (v *treeView) toggle(o *object) {
	offset := v.list.GetScrollOffset()
	v.model.toggle(o)
	v.update()
	v.list.ScrollToOffset(offset) // selecting has scrolled to the selection
}

// update shows the model's rows if they have changed.
func (v *treeView) update() {
	m := v.model
	if v.listed == m.listings {
		return
	}
	v.listed = m.listings
	v.showFilter()
	switch {
	case m.tree == nil || len(m.rows) > 0:
		v.empty.SetText("")
	case m.filter.search != "":
		v.empty.SetText("No name matches.")
	case len(m.findings) == 0:
		v.empty.SetText("Nothing has been checked yet. Press Verify.")
	default:
		v.empty.SetText("No problems were found.")
	}
	v.list.UnselectAll()
	v.list.Refresh()
	if i := slices.Index(m.rows, m.selected); i >= 0 {
		v.goTo(i)
	}
}
