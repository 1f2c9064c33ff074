package format

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/trustbench/trustbench/internal/table"
)

// isUnits reports whether the row under a header is a second one, as in -,-,km.
// It has words above a column of numbers, and its ends are the same or all of it is in brackets.
func isUnits(row []string, below [][]string, source, target int) bool {
	bracketed := func(cell string) bool {
		return strings.IndexAny(cell, "([") == 0 && !strings.ContainsFunc(cell, unicode.IsDigit)
	}
	if row[source] != row[target] && !every(row, bracketed) || slices.ContainsFunc(row, table.IsNumber) {
		return false
	}
	for column, cell := range row {
		if cell != "" && every(below, func(other []string) bool { return table.IsNumber(other[column]) }) {
			return true
		}
	}
	return false
}

// doubtfulRow is the first row of an edge list with no known header, while it could be a header or a link.
// It is a link as soon as another link shares one of its ends.
type doubtfulRow struct {
	cells        []string
	ends         [2]string
	line         int
	times        int  // that it has come, since tables may be joined end to end
	aboveNumbers bool // the ids below it are numbers or addresses, so it is a header if it is no link
}

// doubtFirstRow returns nil if the first row of a sample is certainly a link.
func doubtFirstRow(sample [][]string, source, target int) *doubtfulRow {
	if len(sample) == 0 || len(sample[0]) < 2 {
		return nil
	}
	first := &doubtfulRow{cells: sample[0], ends: [2]string{sample[0][source], sample[0][target]}}
	below := slices.DeleteFunc(slices.Clone(sample), first.is)
	isName := func(cell string) bool { return cell != "" && !unicode.IsDigit(rune(cell[0])) }
	sharesEnd := func(row []string) bool { return first.sharesEnd(row[source], row[target]) }
	if len(below) == 0 || first.ends[0] == first.ends[1] || !every(first.ends[:], isName) ||
		slices.ContainsFunc(first.cells, table.IsNumber) || slices.ContainsFunc(below, sharesEnd) {
		return nil
	}
	first.aboveNumbers = len(first.cells) == 2 &&
		every(below, func(row []string) bool { return every(row, isNumberOrAddress) })
	return first
}

func isNumberOrAddress(id string) bool {
	_, err := netip.ParseAddr(id)
	return err == nil || isWhole(id)
}

func (d *doubtfulRow) is(row []string) bool { return slices.Equal(row, d.cells) }

func (d *doubtfulRow) sharesEnd(source, target string) bool {
	return slices.Contains(d.ends[:], source) || slices.Contains(d.ends[:], target)
}
