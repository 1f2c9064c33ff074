package table

import (
	"bufio"
	"io"
	"strconv"
	"strings"
)

// guard is what a spreadsheet takes to mean that the rest of a cell is text.
const guard = "'"

// Writer writes CSV in which no cell is a formula to a spreadsheet, and from
// which a [Reader] gives back the same cells.
type Writer struct{ out *bufio.Writer }

// NewWriter returns a Writer that writes to w. Finish with [Writer.Flush].
func NewWriter(w io.Writer) *Writer { return &Writer{bufio.NewWriter(w)} }

// Write writes one row. An error is kept for [Writer.Flush].
func (w *Writer) Write(row []string) {
	line := w.out.AvailableBuffer()
	for i, cell := range row {
		if i > 0 {
			line = append(line, ',')
		}
		if isFormula(cell) {
			cell = guard + cell
		}
		if needsQuotes(cell) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		line = append(line, cell...)
	}
	_, _ = w.out.Write(append(line, '\n'))
}

// Flush writes what is buffered, and returns the first error in writing.
func (w *Writer) Flush() error { return w.out.Flush() }

// isFormula reports whether a spreadsheet would evaluate cell. It looks past
// guards, so that a cell which begins with one gains another and reads back whole.
func isFormula(cell string) bool {
	cell = strings.TrimLeft(cell, guard+" ")
	if cell == "" || !strings.ContainsAny(cell[:1], "=+-@\t\r\n") {
		return false
	}
	_, err := strconv.ParseFloat(cell, 64)
	return err != nil || strings.Trim(cell, "+-.0123456789eE") != ""
}

// needsQuotes reports whether cell, left bare, would be split, trimmed or taken for a comment.
func needsQuotes(cell string) bool {
	return cell != "" && (strings.ContainsAny(cell, ",;\t\"\r\n") || strings.ContainsAny(cell[:1], "#%") ||
		strings.TrimSpace(cell) != cell)
}
