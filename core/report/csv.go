package report

import (
	"cmp"
	"context"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/table"
)

// WriteCSV writes every row of a table for a spreadsheet. A figure becomes a
// plain number: its unit moves to the header, and its interval or deviation to
// columns of their own.
func WriteCSV(ctx context.Context, w io.Writer, t action.Table) error {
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
	facts               bool // it holds the values of a table of names and values
	unit                string
	mixed               bool // its figures differ in unit, so each keeps its own
	interval, deviation bool
}

func layoutOf(t action.Table) []column {
	columns := make([]column, len(t.Columns))
	for i, c := range t.Columns {
		columns[i] = column{Column: c, facts: !t.Headed() && i > 0}
	}
	met := make([]bool, len(columns))
	for i := range t.Len {
		for j, cell := range t.Row(i) {
			c := &columns[j]
			if !c.Number {
				continue
			}
			if m, ok := readMeasure(cell); ok && (m.unit != "" || m.value != "0") { // zero needs no unit
				c.mixed = c.mixed || met[j] && c.unit != m.unit
				c.unit, met[j] = m.unit, true
				c.interval, c.deviation = c.interval || m.low != "", c.deviation || m.deviation != ""
			}
		}
	}
	return columns
}

func (c column) headings() []string {
	unit := ""
	if c.unit != "" && !c.mixed {
		unit = " (" + c.unit + ")"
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
	case !ok || (c.mixed || c.facts) && m != measure{value: m.value}:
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
type measure struct{ value, low, high, deviation, unit string }

var (
	measureSyntax = regexp.MustCompile(`^(.+?)(?: \((.+) to (.+)\)| ± (.+))?$`)
	numberSyntax  = regexp.MustCompile(`^-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?%?$`)
)

// readMeasure reads "12,079", "1.5 s (900 ms to 2.1 s)" or "97.0% ± 1.2%".
func readMeasure(cell string) (m measure, ok bool) {
	parts := measureSyntax.FindStringSubmatch(cell)
	if parts == nil {
		return m, false
	}
	for i, plain := range []*string{&m.value, &m.low, &m.high, &m.deviation} {
		if part := parts[i+1]; part != "" {
			number, unit := readQuantity(part)
			if number == "" {
				return m, false
			}
			*plain, m.unit = number, cmp.Or(m.unit, unit)
		}
	}
	return m, true
}

// readQuantity gives times in milliseconds, and no number for what is not one.
func readQuantity(text string) (number, unit string) {
	bare := strings.NewReplacer(",", "", " ", "", "min", "m").Replace(text)
	if numberSyntax.MatchString(text) {
		number = strings.TrimSuffix(bare, "%")
		return number, bare[len(number):]
	}
	if d, err := time.ParseDuration(bare); err == nil {
		return strconv.FormatFloat(float64(d)/float64(time.Millisecond), 'f', -1, 64), "ms"
	}
	return "", ""
}
