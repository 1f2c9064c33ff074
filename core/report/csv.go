package report

import (
	"cmp"
	"context"
	"io"
	"regexp"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/table"
)

// WriteCSV writes every row of a table for a spreadsheet. A figure becomes a
// plain number: a percent sign moves to the header, and its interval or deviation to
// columns of their own.
func WriteCSV(ctx context.Context, w io.Writer, t action.Table) error {
	if t.Whole != nil {
		t.Row = t.Whole
	}
	columns := layoutOf(t)
	out := table.NewWriter(w)
	if t.Headed() {
		var header []string
		for _, c := range columns {
			header = append(header, c.headings()...)
		}
		out.Write(header)
	}
	for i := 0; i < t.Len && ctx.Err() == nil; i++ {
		var row []string
		for j, cell := range t.Row(i) {
			row = append(row, columns[j].cells(cell)...)
		}
		out.Write(row)
	}
	return cmp.Or(ctx.Err(), out.Flush())
}

// column is how one column of a table is spread over those of a spreadsheet.
type column struct {
	action.Column
	facts                        bool // it holds the values of a table of names and values
	percent, interval, deviation bool
}

func layoutOf(t action.Table) []column {
	columns := make([]column, len(t.Columns))
	for i, c := range t.Columns {
		columns[i] = column{Column: c, facts: !t.Headed() && i > 0}
	}
	for i := range t.Len {
		for j, cell := range t.Row(i) {
			if c := &columns[j]; c.Number && strings.ContainsAny(cell, "%(±") {
				m, _ := readMeasure(cell)
				c.percent, c.interval, c.deviation = c.percent || m.percent, c.interval || m.low != "", c.deviation || m.deviation != ""
			}
		}
	}
	return columns
}

func (c column) headings() []string {
	unit := ""
	if c.percent {
		unit = " (%)"
	}
	return c.spread(c.Name+unit, c.Name+", low"+unit, c.Name+", high"+unit, c.Name+", deviation"+unit)
}

func (c column) cells(cell string) []string {
	if !c.Number && !c.facts {
		return []string{cell}
	}
	m, ok := readMeasure(cell)
	switch {
	case c.Number && cell == "-":
		return c.spread("", "", "", "")
	case !ok || c.facts && m != measure{value: m.value}: // a fact has no header to take the rest
		return c.spread(cell, "", "", "")
	}
	// An interval too narrow to show is written as its mean alone.
	return c.spread(m.value, cmp.Or(m.low, m.value), cmp.Or(m.high, m.value), m.deviation)
}

func (c column) spread(value, low, high, deviation string) []string {
	cells := []string{value}
	if c.interval {
		cells = append(cells, low, high)
	}
	if c.deviation {
		cells = append(cells, deviation)
	}
	return cells
}

// measure is a figure taken apart into plain numbers.
type measure struct {
	value, low, high, deviation string
	percent                     bool
}

// A share too near all or nothing to round, such as <0.1%, counts as its bound.
const number = `[<>]?(-?(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d+)?)%?`

var measureSyntax = regexp.MustCompile(`^` + number + `(?: \(` + number + ` to ` + number + `\)| ± ` + number + `)?$`)

// readMeasure reads "12,079", "1.5 (0.9 to 2.1)" or "97.0% ± 1.2%".
func readMeasure(cell string) (m measure, ok bool) {
	if strings.Trim(cell, "0123456789.") == "" { // as most are, and the pattern is slow
		return measure{value: cell}, true
	}
	parts := measureSyntax.FindStringSubmatch(cell)
	if parts == nil {
		return m, false
	}
	plain := func(i int) string { return strings.ReplaceAll(parts[i], ",", "") }
	return measure{plain(1), plain(2), plain(3), plain(4), strings.Contains(cell, "%")}, true
}
