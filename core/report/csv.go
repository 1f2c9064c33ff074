package report

import (
	"cmp"
	"context"
	"io"
	"strconv"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/table"
)

// WriteCSV writes every row of a table for a spreadsheet. A number is written exactly,
// a share in percent, and an interval or a deviation in columns of its own.
func WriteCSV(ctx context.Context, w io.Writer, t view.Table) error {
	columns := columnsOf(t)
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
			row = append(row, columns[j].fields(cell)...)
		}
		out.Write(row)
	}
	return cmp.Or(ctx.Err(), out.Flush())
}

// A column is how one column of a table is spread over those of a spreadsheet.
type column struct {
	name                         string
	percent, interval, deviation bool
}

func columnsOf(t view.Table) []column {
	columns := make([]column, len(t.Columns))
	for i, c := range t.Columns {
		columns[i].name = c.Name
	}
	for i := range t.Len {
		for j, cell := range t.Row(i) {
			if c, m := &columns[j], cell.Measure; m != nil {
				c.percent = c.percent || m.Share
				c.interval = c.interval || m.Interval != nil
				c.deviation = c.deviation || m.Deviation != nil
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
	return c.spread(c.name+unit, c.name+", low"+unit, c.name+", high"+unit, c.name+", deviation"+unit)
}

func (c column) fields(cell view.Cell) []string {
	m := cell.Measure
	if m == nil {
		return c.spread(cell.Whole(), "", "", "")
	}
	plain := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	if m.Share {
		plain = c.percentOf
	}
	var low, high, deviation string
	if m.Interval != nil {
		low, high = plain(m.Interval[0]), plain(m.Interval[1])
	}
	if m.Deviation != nil {
		deviation = plain(*m.Deviation)
	}
	return c.spread(plain(m.Value), low, high, deviation)
}

// percentOf rounds away the error of its own multiplication. With no heading to
// name the unit, the number carries it.
func (c column) percentOf(share float64) string {
	percent := strconv.FormatFloat(100*share, 'g', 14, 64)
	if c.name == "" {
		return percent + "%"
	}
	return percent
}

func (c column) spread(value, low, high, deviation string) []string {
	fields := []string{value}
	if c.interval {
		fields = append(fields, low, high)
	}
	if c.deviation {
		fields = append(fields, deviation)
	}
	return fields
}
