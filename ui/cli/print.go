package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/width"

	"github.com/trustbench/trustbench/core/view"
)

// mostRows keeps a table short. --json has every row.
const mostRows = 40

func printView(out io.Writer, v view.View) error {
	w := bufio.NewWriter(out)
	fmt.Fprintln(w, view.Printable(v.Sentence))
	if grounds := v.Grounds(); grounds != "" {
		fmt.Fprintln(w, view.Printable(grounds))
	}
	for _, note := range v.Advice(view.Terminal) {
		fmt.Fprintln(w, view.Printable(note))
	}
	for _, table := range v.Tables {
		if table.Len > 0 {
			fmt.Fprintln(w)
			printTable(w, table)
		}
	}
	return w.Flush()
}

func printTable(w io.Writer, table view.Table) {
	if table.Title != "" {
		fmt.Fprintln(w, view.Printable(table.Title))
	}
	var rows [][]string
	if table.Headed() {
		rows = append(rows, table.Header())
	}
	for i := range min(table.Len, mostRows) {
		rows = append(rows, table.Shown(i))
	}
	widths := make([]int, len(table.Columns))
	for _, row := range rows {
		for c, cell := range row {
			widths[c] = max(widths[c], columnsOf(view.Printable(cell)))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for c, cell := range row {
			cell = view.Printable(cell)
			padding := strings.Repeat(" ", widths[c]-columnsOf(cell))
			if table.Columns[c].Number {
				cell, padding = padding, cell
			}
			line.WriteString("  " + cell + padding)
		}
		fmt.Fprintln(w, strings.TrimRight(line.String(), " "))
	}
	if left := table.Len - mostRows; left > 0 {
		fmt.Fprintf(w, "  and %s; --json lists all\n", view.Count(left, "more row"))
	}
}

// columnsOf counts the terminal's cells that s takes.
func columnsOf(s string) int {
	n := 0
	for _, r := range s {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}
