package action

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/draw"
)

// View describes a result once, for the terminal, the window and a report.
type View struct {
	Sentence string   // the answer, which leads
	Failed   bool     // a check said no, so the command exits 1
	Notes    []string // reasons and caveats, a sentence each
	Tables   []Table
	Charts   []chart.Chart
	Drawings []Drawing
}

// Drawing is a graph for a report. It is laid out only when it is asked for.
type Drawing struct {
	Title  string
	Legend string // what its shapes and colours mean, or why there is no Scene
	// Scene makes a new scene at each call. It is nil if the graph is too large to draw.
	Scene func(context.Context) (*draw.Scene, error)
}

// Table is rows of text. Each is made only when it is shown, so a result with
// a million rows costs nothing to view.
type Table struct {
	Title   string
	Columns []Column
	Len     int
	Row     func(i int) []string
	Whole   func(i int) []string // for export, where Row shortens a cell to fit; else nil
}

// Column heads one column of a table.
type Column struct {
	Name   string
	Number bool // aligned to the right
}

// Text returns a column of words.
func Text(name string) Column { return Column{Name: name} }

// Number returns a column of figures.
func Number(name string) Column { return Column{Name: name, Number: true} }

// NewTable returns a table with one row for each item.
func NewTable[T any](title string, columns []Column, items []T, row func(T) []string) Table {
	return Table{Title: title, Columns: columns, Len: len(items), Row: func(i int) []string { return row(items[i]) }}
}

// Fact is one named value.
type Fact struct{ Name, Value string }

// Facts returns a table of names and values, with no header.
func Facts(title string, facts ...Fact) Table {
	return NewTable(title, []Column{{}, {}}, facts, func(f Fact) []string { return []string{f.Name, f.Value} })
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
func (t Table) Headed() bool { return strings.Join(t.Header(), "") != "" }

// Integer is any type that counts.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint32 | ~uint64
}

// Figure writes a count with its thousands marked: "12,079".
func Figure[N Integer](n N) string { return humanize.Comma(int64(n)) }

// Count writes a count and a noun that takes an s: "1 node", "1,200 nodes".
func Count[N Integer](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Figure(n) + " " + noun
}

// Percent writes a share from 0 to 1. It never rounds to all or nothing.
func Percent(share float64) string {
	switch {
	case share == 0 || share == 1:
		return fmt.Sprintf("%.0f%%", 100*share)
	case share > 0 && share < 0.001:
		return "<0.1%"
	case share > 0.999 && share < 1:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// Printable spells out control characters and bytes that are not UTF-8, so that
// a file name or a label cannot break a line or drive a terminal.
func Printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		piece := s[:size]
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == utf8.RuneError && size == 1 {
			piece = strings.Trim(strconv.QuoteToASCII(piece), `"`)
		}
		b.WriteString(piece)
		s = s[size:]
	}
	return b.String()
}
