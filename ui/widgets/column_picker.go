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
	Readings   []Reading  // the likeliest first
}

// Reading is one thing that each row could be, such as "A link", with the roles that need a column each.
type Reading struct {
	Name  string
	Roles []string
	// Likely has the column that each role starts on, counted from 0. Without it they start on the first columns.
	Likely []int
}

// ColumnAnswer answers a [ColumnQuestion].
type ColumnAnswer struct {
	Reading   int
	Columns   []int // for each of its roles, counted from 0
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
	p := &columnPicker{question: q, preview: NewTable(), roles: container.NewGridWithRows(1), fault: Aside("")}
	p.answer.HasHeader, p.preview.LeastRows, p.fault.Importance = q.HasHeader, 5, widget.DangerImportance
	p.open = PlainButton("Open", func() { picked(p.answer) }).AsPrimary()

	var names []string
	for _, r := range q.Readings {
		names = append(names, r.Name)
	}
	reading := NewSelect(names, nil)
	reading.OnChanged = func(string) { p.choose(reading.SelectedIndex()) }
	header := NewCheck("The first row names the columns", nil)
	header.Checked = q.HasHeader
	header.OnChanged = func(on bool) {
		p.answer.HasHeader = on
		p.showRoles()
	}
	reading.SetSelectedIndex(0)

	const width = 720
	why := Paragraph(Excerpt(q.Why, 300))
	kind := container.NewBorder(nil, nil, widget.NewLabel("Each row is"), header, reading)
	content := container.NewBorder(container.NewVBox(why, kind, p.roles), p.fault, nil, nil, p.preview)
	box := NewDialog(window, q.Title, "Cancel", content, p.open)
	box.Resize(fyne.NewSize(width, 500).Min(window.Canvas().Size()))
	ShowDialog(window, box)
	window.Canvas().Focus(reading)
}

func (p *columnPicker) width() int { return len(p.question.Rows[0]) }

// choose starts on a reading.
func (p *columnPicker) choose(reading int) {
	r := p.question.Readings[reading]
	p.answer.Reading, p.answer.Columns = reading, slices.Clone(r.Likely)
	for role := len(r.Likely); role < len(r.Roles); role++ {
		p.answer.Columns = append(p.answer.Columns, min(role, p.width()-1))
	}
	p.showRoles()
}

func (p *columnPicker) showRoles() {
	names := p.columnNames()
	p.roles.RemoveAll()
	for role, name := range p.question.Readings[p.answer.Reading].Roles {
		list := NewSelect(names, nil)
		list.Selected = names[p.answer.Columns[role]]
		list.OnChanged = func(string) {
			p.answer.Columns[role] = list.SelectedIndex()
			p.showAnswer()
		}
		p.roles.Add(container.New(layout.NewFormLayout(), widget.NewLabel(name), list))
	}
	p.showAnswer()
}

// columnNames begin with the column's number, so that no two are the same.
func (p *columnPicker) columnNames() []string {
	names := make([]string, p.width())
	for i, name := range p.question.Rows[0] {
		if names[i] = fmt.Sprintf("Column %d", i+1); p.answer.HasHeader && name != "" {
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
			name += " (" + roles[role] + ")"
		}
		columns = append(columns, view.Words(name))
	}
	for role, column := range p.answer.Columns {
		if first := slices.Index(p.answer.Columns, column); first != role {
			fault = fmt.Sprintf("%s and %s need a column each.", roles[first], roles[role])
		}
	}
	rows := p.question.Rows
	if p.answer.HasHeader {
		rows = rows[1:]
	}
	p.preview.Set(view.NewTable("", columns, rows, textCells))
	SetText(p.fault, fault)
	if fault == "" {
		p.open.Enable()
	} else {
		p.open.Disable()
	}
}

func textCells(row []string) []view.Cell {
	cells := make([]view.Cell, len(row))
	for i, text := range row {
		cells[i] = view.Text(text)
	}
	return cells
}
