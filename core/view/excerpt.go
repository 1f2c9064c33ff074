package view

import (
	"slices"

	"github.com/trustbench/trustbench/internal/chart"
)

// The bounds of an excerpt.
const (
	pageRows    = 50 // as many as fit a printed page or so
	longestCell = 2000
	mostPoints  = 20_000
)

// Excerpt returns a view of bounded size that can be kept when its result is not. It has the first
// rows of each table, and no chart of very many points. A drawing is bounded already, as it must fit a page.
func (v View) Excerpt() View {
	v.Tables = slices.Clone(v.Tables)
	for i, table := range v.Tables {
		v.Tables[i] = table.Head()
	}
	large := func(c chart.Chart) bool {
		points := 0
		for _, series := range c.Series {
			points += len(series.Points)
		}
		return points > mostPoints
	}
	if slices.ContainsFunc(v.Charts, large) {
		v.Charts = slices.DeleteFunc(slices.Clone(v.Charts), large)
		v.Notes = append(slices.Clip(v.Notes), "A chart of more than "+Count(mostPoints, "point")+" is left out.")
	}
	return v
}

// Head returns a copy of a page of the first rows as they are shown, which refers to nothing of the table's.
func (t Table) Head() Table {
	rows := make([][]Cell, min(t.Len, pageRows))
	for i := range rows {
		rows[i] = slices.Clone(t.Row(i))
		for c, cell := range rows[i] {
			rows[i][c].shown, rows[i][c].whole = Cut(cell.shown, longestCell), ""
		}
	}
	head := TableOf(t.Title, t.Columns, rows)
	head.Omitted = t.Omitted + t.Len - head.Len
	return head
}
