package view

import "slices"

// A Table is rows of cells. Each is made only when it is asked for, so a result
// with a million rows costs nothing to view.
type Table struct {
	Title   string
	Columns []Column
	Len     int
	Row     func(i int) []Cell
	Omitted int // how many more rows the table had, of which this is the [Table.Head]
}

// A Column heads one column of a table.
type Column struct {
	Name   string
	Number bool // aligned to the right
}

// Words returns a column of text.
func Words(name string) Column { return Column{Name: name} }

// Figures returns a column of numbers.
func Figures(name string) Column { return Column{Name: name, Number: true} }

// NewTable returns a table with one row for each item.
func NewTable[T any](title string, columns []Column, items []T, row func(T) []Cell) Table {
	return Table{Title: title, Columns: columns, Len: len(items), Row: func(i int) []Cell { return row(items[i]) }}
}

// TableOf returns a table of rows that are made already.
func TableOf(title string, columns []Column, rows [][]Cell) Table {
	return NewTable(title, columns, rows, func(row []Cell) []Cell { return row })
}

// A Fact is one named value.
type Fact struct {
	Name  string
	Value Cell
}

// Facts returns a table of names and values, with no header.
func Facts(title string, facts ...Fact) Table {
	return NewTable(title, []Column{{}, {}}, facts, func(f Fact) []Cell { return []Cell{Text(f.Name), f.Value} })
}

// Header returns the columns' names.
func (t Table) Header() []string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return names
}

// Headed reports whether any column has a name to show.
func (t Table) Headed() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Name != "" })
}

// Shown returns a row as it reads.
func (t Table) Shown(i int) []string {
	cells := t.Row(i)
	texts := make([]string, len(cells))
	for c, cell := range cells {
		texts[c] = cell.shown
	}
	return texts
}
