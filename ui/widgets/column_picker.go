package widgets

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

// ColumnQuestion asks what the columns of a table hold.
type ColumnQuestion struct {
	Title, Why string
	Rows       [][]string // the top of the table, all of one width
	HasHeader  bool       // the first of them seems to name the columns
	Certain    bool       // there is no doubt of that, as with the keys of JSON, so the user is not asked
	Readings   []Reading  // the likeliest first
}

// Reading is one thing that each row could be, such as "A link", with the roles that its columns have.
type Reading struct {
	Name  string
	Roles []Role
	// Likely has the column that each role starts on, counted from 0. Without it they start on the first columns.
	Likely []int
}

// A Role is what one column holds.
type Role struct {
	Name     string
	Optional bool     // it may have [NoColumn]
	Units    []string // to choose from, if any
	Unit     int      // the one that it starts on
}

// Roles returns roles that need a column each, and have no unit.
func Roles(names ...string) []Role {
	roles := make([]Role, len(names))
	for i, name := range names {
		roles[i].Name = name
	}
	return roles
}

// NoColumn is the column of an optional role that none has.
const NoColumn = -1

// ColumnAnswer answers a [ColumnQuestion].
type ColumnAnswer struct {
	Reading   int
	Columns   []int // for each of its roles, counted from 0
	Units     []int // likewise
	HasHeader bool
}

// columnPicker shows the top of a table, with the chosen roles above their columns.
type columnPicker struct {
	question ColumnQuestion
	answer   ColumnAnswer

	preview *Table
	roles   *fyne.Container
	fault   *widget.Label
	open    *Button
}

// PickColumns puts the question in a dialog with a preview, and calls picked unless the user cancels.
func PickColumns(window fyne.Window, q ColumnQuestion, picked func(ColumnAnswer)) {
	p := &columnPicker{question: q, preview: NewTable(), roles: container.NewStack(), fault: Aside("")}
	p.answer.HasHeader, p.preview.LeastRows, p.fault.Importance = q.HasHeader, 5, widget.DangerImportance
	p.open = PlainButton("Open", func() { picked(p.answer) }).AsPrimary()

	var names []string
	for _, r := range q.Readings {
		names = append(names, r.Name)
	}
	reading := NewSelect(names, nil)
	reading.OnChanged = func(string) { p.choose(reading.SelectedIndex()) }
	header := NewCheck("The first row names the columns", nil)
	header.Checked, header.Hidden = q.HasHeader, q.Certain
	header.OnChanged = func(on bool) {
		p.answer.HasHeader = on
		p.showRoles()
	}
	reading.SetSelectedIndex(0)

	const width, leastHeight = 720, 460
	why := Paragraph(Excerpt(q.Why, 300))
	kind := container.NewBorder(nil, nil, widget.NewLabel("Each row is"), header, reading)
	content := container.NewBorder(container.NewVBox(why, kind, p.roles), p.fault, nil, nil, p.preview)
	box := NewDialog(window, q.Title, "Cancel", content, p.open)
	box.Resize(fyne.NewSize(width, leastHeight+p.roles.MinSize().Height).Min(window.Canvas().Size()))
	ShowDialog(window, box)
	window.Canvas().Focus(reading)
}

func (p *columnPicker) width() int { return len(p.question.Rows[0]) }

// choose starts on a reading. One with the same roles as the last keeps their columns.
func (p *columnPicker) choose(reading int) {
	r, last := p.question.Readings[reading], p.question.Readings[p.answer.Reading]
	p.answer.Reading = reading
	sameName := func(a, b Role) bool { return a.Name == b.Name }
	if p.answer.Columns != nil && slices.EqualFunc(r.Roles, last.Roles, sameName) {
		return
	}
	p.answer.Columns, p.answer.Units = slices.Clone(r.Likely), nil
	for i, role := range r.Roles {
		if i >= len(r.Likely) {
			p.answer.Columns = append(p.answer.Columns, min(i, p.width()-1))
		}
		p.answer.Units = append(p.answer.Units, role.Unit)
	}
	p.showRoles()
}

// showRoles sets up to three lists side by side, and more in pairs.
func (p *columnPicker) showRoles() {
	var lists []fyne.CanvasObject
	for i, role := range p.question.Readings[p.answer.Reading].Roles {
		names, first := p.columnNames(), 0
		if role.Optional {
			names, first = slices.Insert(names, 0, "None"), NoColumn
		}
		lists = append(lists, widget.NewLabel(role.Name), p.list(names, first, &p.answer.Columns[i]))
		if len(role.Units) > 0 {
			lists = append(lists, widget.NewLabel("Its unit"), p.list(role.Units, 0, &p.answer.Units[i]))
		}
	}
	across := len(lists) / 2
	if across > 3 {
		across = 2
	}
	grid := container.NewGridWithColumns(across)
	for range across {
		grid.Add(container.New(layout.NewFormLayout()))
	}
	for i, labelOrList := range lists {
		grid.Objects[i/2%across].(*fyne.Container).Add(labelOrList)
	}
	p.roles.RemoveAll()
	p.roles.Add(grid)
	p.showAnswer()
}

// list chooses a number, of which the first option stands for first.
func (p *columnPicker) list(options []string, first int, chosen *int) *Select {
	list := NewSelect(options, nil)
	list.Selected = options[*chosen-first]
	list.OnChanged = func(string) {
		*chosen = first + list.SelectedIndex()
		p.showAnswer()
	}
	return list
}

// columnNames begin with the column's number, so that no two are the same.
func (p *columnPicker) columnNames() []string {
	names := make([]string, p.width())
	for i, name := range p.question.Rows[0] {
		names[i] = fmt.Sprintf("Column %d", i+1)
		if p.answer.HasHeader && name != "" {
			names[i] = fmt.Sprintf("%d: %s", i+1, Excerpt(name, 30))
		}
	}
	return names
}

func (p *columnPicker) showAnswer() {
	roles, fault := p.question.Readings[p.answer.Reading].Roles, ""
	var columns []view.Column
	for i, name := range p.columnNames() {
		if role := slices.Index(p.answer.Columns, i); role >= 0 {
			name += " (" + roles[role].Name + ")"
		}
		columns = append(columns, view.Words(name))
	}
	for role, column := range p.answer.Columns {
		if first := slices.Index(p.answer.Columns, column); first != role && column != NoColumn {
			fault = fmt.Sprintf("%s and %s need a column each.", roles[first].Name, roles[role].Name)
		}
	}
	rows := p.question.Rows
	if p.answer.HasHeader {
		rows = rows[1:]
	}
	p.preview.Set(view.NewTable("", columns, rows, textCells))
	SetText(p.fault, fault)
	SetEnabled(p.open, fault == "")
}

func textCells(row []string) []view.Cell {
	cells := make([]view.Cell, len(row))
	for i, text := range row {
		cells[i] = view.Text(text)
	}
	return cells
}
