package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	sampleRows = 100
	maxTitle   = 20 // rows above a header
)

// sampled is a row near the top of the text.
type sampled struct {
	cells    []string // nil if the row is damaged
	line     int
	remark   []string // the cells of the comment just above it
	afterGap bool
}

// layout is one way to read the top of the text.
type layout struct {
	delimiter byte
	rows      []sampled
	header    []string
	body      int // the first of rows that is below any title and header
	width     int
}

// sample splits the top of the text that s holds, without moving s.
func sample(s *scanner, delimiter byte) layout {
	l, top := layout{delimiter: delimiter}, scanner{text: s.text, delimiter: delimiter}
	var row sampled
	for len(l.rows) < sampleRows {
		err := top.scan()
		switch {
		case errors.Is(err, io.EOF), top.text == "" && s.source != nil:
			return l
		case top.comment:
			row.remark = slices.Clone(top.cells)
		case err == nil && filled(top.cells) == 0:
			row.afterGap = true
		default:
			if row.line = top.line; err == nil {
				row.cells = slices.Clone(top.cells)
			}
			l.rows, row = append(l.rows, row), sampled{}
		}
	}
	return l
}

// findLayout trusts a header first, and otherwise the shape of the rows.
func findLayout(s *scanner, delimiters string, isHeader HeaderFunc) (layout, error) {
	var all []layout
	for i := range len(delimiters) {
		l := sample(s, delimiters[i])
		if found, err := l.findHeader(isHeader); found {
			return l, err
		}
		all = append(all, l)
	}
	l, err := likeliest(all)
	l.findBody()
	return l, err
}

func (l *layout) findHeader(isHeader HeaderFunc) (bool, error) {
	for i, row := range l.rows[:min(len(l.rows), maxTitle)] {
		l.width = len(row.cells)
		// Between spaces, any sentence has cells: a header must fit the next row.
		fits := l.delimiter != spaces || i+1 == len(l.rows) || len(l.rows[i+1].cells) == l.width
		switch {
		case fits && filled(row.cells) > 1 && isHeader(row.cells, l.cellsFrom(i+1)):
			l.header, l.body = row.cells, i+1
			unlike := func(r sampled) bool { return filled(r.cells) != filled(row.cells) }
			if i > 1 && !row.afterGap && !slices.ContainsFunc(l.rows[:i], unlike) {
				return true, &Error{row.line,
					errors.New("this looks like the header, but there are rows above it; move it to the top")}
			}
			return true, nil
		case len(l.next(i)) == l.width+1 && lacksCorner(row.cells, l.cellsFrom(i+1), isHeader):
			l.header, l.body, l.width = slices.Insert(slices.Clone(row.cells), 0, ""), i+1, l.width+1
			return true, nil
		case i == 0 && len(row.remark) == l.width && l.width > 1 &&
			isHeader(row.remark, l.cellsFrom(i)) && !isHeader(l.next(i), nil):
			l.header = row.remark
			return true, nil
		}
	}
	return false, nil
}

// lacksCorner reports whether names are a header only with an empty cell before them.
// R writes a matrix so, and so do people who line one up with spaces.
func lacksCorner(names []string, below [][]string, isHeader HeaderFunc) bool {
	return len(names) > 1 && !isHeader(names, below) && isHeader(append(Header{""}, names...), below)
}

// cellsFrom returns the cells of each row from row i on.
func (l *layout) cellsFrom(i int) (rows [][]string) {
	for _, row := range l.rows[i:] {
		rows = append(rows, row.cells)
	}
	return rows
}

// next returns the cells of the row after row i, if there is one.
func (l *layout) next(i int) []string {
	if i+1 < len(l.rows) {
		return l.rows[i+1].cells
	}
	return nil
}

// most reports whether at least half of the rows have several cells and pass the test.
func (l *layout) most(test func(cells []string) bool) bool {
	passed := 0
	for _, row := range l.rows {
		if len(row.cells) > 1 && test(row.cells) {
			passed++
		}
	}
	return 2*passed >= len(l.rows)
}

func (l *layout) splits() bool {
	return l.most(func(cells []string) bool { return strings.TrimRight(cells[0], ",;") == cells[0] })
}

// likeliest chooses for a table with no header, from layouts in the order of anyDelimiter.
func likeliest(all []layout) (layout, error) {
	if len(all) == 1 {
		return all[0], nil
	}
	tab, semicolon, comma, space := all[0], all[1], all[2], all[3]
	plain := func(cells []string) bool {
		return allNumbers(cells) ||
			len(cells) == 3 && strings.HasPrefix(cells[2], "{") && !strings.ContainsAny(cells[0], ",;")
	}
	gaps := slices.ContainsFunc(tab.rows, func(r sampled) bool { return slices.Contains(r.cells[:filled(r.cells)], "") })
	switch {
	case len(space.rows) == 0, space.splits() && space.most(plain) && !gaps:
		return space, nil
	case tab.splits():
		return tab, nil
	case semicolon.splits() && comma.splits() && !semicolon.most(commasAreDecimal):
		return comma, comma.ambiguous("semicolons")
	case semicolon.splits():
		return semicolon, nil
	case comma.splits() && space.most(commasAreDecimal):
		return comma, comma.ambiguous("spaces")
	case comma.splits():
		return comma, nil
	}
	return space, nil
}

func (l *layout) ambiguous(rival string) error {
	return &Error{l.rows[0].line,
		fmt.Errorf("the columns could be divided by commas or by %s; add a header that names them", rival)}
}

func allNumbers(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !IsNumber(cell) })
}

func commasAreDecimal(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, ",") && !IsNumber(cell) })
}

// findBody finds the width of a table with no known header, and passes over a
// title or a header of unknown names.
func (l *layout) findBody() {
	votes := map[int]int{}
	l.width = 0
	for _, row := range l.rows {
		n := len(row.cells)
		if votes[n]++; votes[n] > votes[l.width] || votes[n] == votes[l.width] && l.width < 2 {
			l.width = n
		}
	}
	for ; l.body+1 < len(l.rows) && l.body < maxTitle; l.body++ {
		row, rest := l.rows[l.body].cells, l.rows[l.body+1:]
		if len(row) == 0 || IsNumber(row[0]) {
			return
		}
		if filled(row) > 1 && len(row) == l.width {
			if !slices.ContainsFunc(row, IsNumber) && l.hasNumberColumn(row, rest) {
				l.header, l.body = row, l.body+1
			}
			return
		}
		startsWithWord := func(cells []string) bool { return !IsNumber(cells[0]) }
		if filled(row) > 1 && !rest[0].afterGap && l.most(startsWithWord) {
			return
		}
	}
}

// hasNumberColumn reports whether some column that has a name holds only numbers.
func (l *layout) hasNumberColumn(names []string, rows []sampled) bool {
	for column, name := range names {
		other := func(r sampled) bool { return column >= len(r.cells) || !IsNumber(r.cells[column]) }
		if name != "" && len(rows) > 1 && !slices.ContainsFunc(rows, other) {
			return true
		}
	}
	return false
}
