package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Header holds the names of a table's columns, as they were written.
type Header []string

// Column returns the place of the column with the first of the names that is
// there, or -1. Give names in lower case and without spaces or punctuation:
// "nodeid" finds "Node ID" and "node_id". A unit in brackets is ignored.
func (h Header) Column(names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(h, func(written string) bool { return fold(written) == name }); i >= 0 {
			return i
		}
	}
	return -1
}

// Find returns the place of the column that a user means by name, or -1. Failing that very
// name, it is as lenient as [Header.Column].
func (h Header) Find(name string) int {
	if i := slices.Index(h, name); i >= 0 || fold(name) == "" {
		return i
	}
	return h.Column(fold(name))
}

func fold(name string) string {
	if unit := strings.IndexAny(name, "(["); unit > 0 {
		name = name[:unit]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("_-.:*", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// IsNumber reports whether cell is a finite decimal number, with a point or a comma.
func IsNumber(cell string) bool {
	_, ok := parseNumber(cell)
	return ok
}

func parseNumber(cell string) (float64, bool) {
	cell = strings.Replace(cell, "−", "-", 1)
	if cell == "" || strings.Trim(cell, "0123456789+-.,eE") != "" || strings.HasSuffix(cell, ",") {
		return 0, false
	}
	v, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return v, err == nil && !math.IsInf(v, 0)
}

// Number reads a cell as a number, with a decimal point or a decimal comma, or
// as a percentage. Where commas divide the columns, "1,234" is refused: it could
// be either of two numbers.
func (r *Reader) Number(cell string) (float64, error) {
	digits, percent := strings.CutSuffix(cell, "%")
	digits = strings.TrimSpace(digits)
	v, ok := parseNumber(digits)
	_, decimals, _ := strings.Cut(digits, ",")
	switch {
	case !ok:
		return 0, fmt.Errorf("%.40q is not a number", cell)
	case r.delimiter == ',' && len(decimals) == 3 && math.Abs(v) >= 1 && math.Abs(v) < 1000:
		return 0, fmt.Errorf("the comma in %.40q could mark thousands or decimals; leave it out or use a point", cell)
	case percent:
		return v / 100, nil
	}
	return v, nil
}
