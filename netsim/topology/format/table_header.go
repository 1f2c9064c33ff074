package format

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/trustbench/trustbench/internal/table"
)

// isHeader accepts the names that mean something here. But x,y is a link unless
// some row below it could be a position, however badly spelt.
func isHeader(h table.Header, below [][]string) bool {
	if len(h) > 1 && h[:2].Column("x") >= 0 && h[:2].Column("y") >= 0 && !namesEnds(h) {
		numeric := func(cell string) bool { return strings.IndexAny(cell, "0123456789+-−.") == 0 }
		return slices.ContainsFunc(below, func(row []string) bool { return len(row) > 1 && every(row[:2], numeric) })
	}
	return namesEnds(h) || namesNodes(h)
}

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

func every[T any](all []T, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(one T) bool { return !test(one) })
}

// firstRow is what the first row of an edge list is, if it names no known
// columns and no other link has either of its ids.
type firstRow uint8

const (
	plainLink    firstRow = iota
	likelyLink            // words, as the other ids are
	linkOrHeader          // there is no telling
	plainHeader
)

// judgeFirstRow compares a row with the rows below it.
func judgeFirstRow(row []string, below [][]string) firstRow {
	var ids []string
	pairsBelow := false
	for _, other := range below {
		if !slices.Equal(other, row) {
			_, paired := sharedStem(other[0], other[1])
			ids, pairsBelow = append(ids, other[:2]...), pairsBelow || paired
		}
	}
	a, b := row[0], row[1]
	if len(ids) == 0 || a == b || !isName(a) || !isName(b) || isKnownLink(row, below) {
		return plainLink
	}
	stem, _ := sharedStem(a, b)
	some := func(test func(id string) bool) bool { return slices.ContainsFunc(ids, test) }
	alike := some(func(id string) bool { return spellingOf(id) == spellingOf(a) || spellingOf(id) == spellingOf(b) })
	switch {
	case !some(func(id string) bool { return strings.ContainsFunc(id, unicode.IsLetter) }):
		return plainHeader
	case stem != "" && some(func(id string) bool { return strings.HasPrefix(strings.ToLower(id), stem) }):
		return likelyLink
	case stem != "" && (!alike || !pairsBelow && !spellingOf(a).digits):
		return plainHeader
	case !alike, isNodeWord(stem), isNodeWord(a) && isNodeWord(b):
		return linkOrHeader
	}
	return likelyLink
}

// isKnownLink reports whether a row holds a number, or an id of another link.
func isKnownLink(row []string, below [][]string) bool {
	return slices.ContainsFunc(row, table.IsNumber) || slices.ContainsFunc(below, func(other []string) bool {
		return !slices.Equal(other, row) && (slices.Contains(row[:2], other[0]) || slices.Contains(row[:2], other[1]))
	})
}

// isName reports whether cell could name a column: it is words, and at most one digit ends them.
func isName(cell string) bool {
	words := strings.TrimRight(cell, "012")
	return words != "" && len(cell)-len(words) <= 1 && !strings.ContainsAny(words, "0123456789@")
}

// spelling is how an id is written, so that ann is like bob, and unlike r7 or x.
type spelling struct{ digits, single bool }

func spellingOf(id string) spelling {
	return spelling{strings.ContainsFunc(id, unicode.IsDigit), len(id) == 1}
}

// sharedStem finds "router" in the names of two ends, such as Router A and
// Router B, router1 and router2, or from_router and to_router.
func sharedStem(a, b string) (stem string, paired bool) {
	a, b = strings.ToLower(a), strings.ToLower(b)
	for _, marks := range [][2]string{
		{"a", "b"}, {"1", "2"}, {"0", "1"}, {"a", "z"}, {"from", "to"}, {"source", "target"}, {"source", "destination"},
		{"src", "dst"}, {"start", "end"}, {"local", "remote"}, {"left", "right"}, {"first", "second"},
	} {
		for _, cut := range []func(string, string) (string, bool){strings.CutSuffix, strings.CutPrefix} {
			for first := range marks {
				stem, marked := cut(a, marks[first])
				if other, too := cut(b, marks[1-first]); marked && too && stem == other {
					return strings.Trim(stem, " _-."), true
				}
			}
		}
	}
	return "", false
}

// isNodeWord reports whether name is a common word for a kind of node, or for a link's end.
func isNodeWord(name string) bool {
	return table.Header{name}.Column(
		"node", "vertex", "end", "endpoint", "side", "id", "name", "neighbour", "neighbor", "peer", "head", "tail",
		"router", "switch", "host", "device", "server", "client", "site", "station", "sensor", "gateway", "uplink",
		"person", "friend", "user", "follower", "caller", "callee", "employee", "manager", "author", "actor", "character", "city",
	) == 0
}

// guessEnds finds the columns of a link's ends under a header of unknown names,
// or none: the first two, unless the links are numbered or the next two are a pair.
func guessEnds(header table.Header, sample [][]string) (source, target int, err error) {
	pairAt := func(column int) bool {
		_, paired := sharedStem(header[column], header[column+1])
		return paired
	}
	switch {
	case len(header) <= 2, pairAt(0):
	case pairAt(1):
		return 1, 2, nil
	case header.Column("id", "index", "no", "link", "linkid", "edge", "edgeid") == 0 && header.Column("weight") != 2 && !repeats(sample):
		return 0, 0, errUnnamedEnds
	}
	return 0, 1, nil
}

// repeats reports whether two different rows begin alike, as numbered links would not.
func repeats(rows [][]string) bool {
	for i, row := range rows {
		if slices.ContainsFunc(rows[:i], func(other []string) bool { return other[0] == row[0] && !slices.Equal(other, row) }) {
			return true
		}
	}
	return false
}

var errUnnamedEnds = errors.New("the header must name both ends of a link, as in Source,Target")

// checkNotEvents refuses a log or a trace, whose first columns are no nodes.
func checkNotEvents(names table.Header, sample [][]string) error {
	if len(sample) == 0 || len(sample[0]) < 2 {
		return nil
	}
	if names == nil && !isKnownLink(sample[0], sample[1:]) {
		names = sample[0] // with no column of numbers, a header passes for a row
	}
	const remedy = "if it lists links, name their ends in a header, as in Source,Target"
	if i := names[:min(2, len(names))].Column(
		"time", "timestamp", "date", "datetime", "arrival", "arrivaltime", "arrivedat", "starttime", "duration", "servicetime",
	); i >= 0 {
		return fmt.Errorf("the column %q holds no nodes, so this looks like a table of events; %s", names[i], remedy)
	}
	noID := regexp.MustCompile(`^(\d{4}-\d\d-\d\d($|\D)|\d\d?:\d\d:\d\d(\.\d+)?$|-$)`)
	for column := range 2 {
		if every(sample, func(row []string) bool { return noID.MatchString(row[column]) }) {
			return fmt.Errorf("column %d holds %.40q and the like, so this looks like a log; %s", column+1, sample[0][column], remedy)
		}
	}
	return nil
}
