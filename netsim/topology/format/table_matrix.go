package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// headsMatrix reports whether h names the nodes of an adjacency matrix, as the first cells of the rows below do again.
func headsMatrix(h table.Header, below [][]string) bool {
	if len(h) < 3 || len(below) == 0 || table.IsNumber(h[0]) || h[0] != "" && len(below) < 2 {
		return false
	}
	if hasRepeatedNumber(h) { // it is a row of 0 and 1, which those below repeat too
		return false
	}
	isEntry := func(cell string) bool { return isBlankEntry(cell) || table.IsNumber(cell) }
	isNamed := func(row []string) bool { return len(row) > 1 && slices.Contains(h[1:], row[0]) }
	if h[0] == "" && len(h) == 3 && len(below) >= len(h) { // two columns of links, beside the index of pandas
		return false
	}
	if h[0] == "" { // with an empty corner one such row is enough, and any that does not fit is refused with its line
		return slices.ContainsFunc(below, func(row []string) bool { return isNamed(row) && isEntry(row[1]) })
	}
	return every(below, func(row []string) bool { return isNamed(row) && every(row[1:], isEntry) })
}

func hasRepeatedNumber(cells []string) bool {
	numbers := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !table.IsNumber(cell) })
	slices.Sort(numbers)
	return len(slices.Compact(numbers)) < len(numbers)
}

// wideTable is too wide for an edge list, so a sample need not hold all its rows.
const wideTable = 20

// isBareMatrix reports whether rows with no names are the top of an adjacency matrix. They are if they are
// all 0 and 1, or square and either symmetric or with zeros on the diagonal. Three by three must be both,
// or it could be links with weights.
func isBareMatrix(sample [][]string) bool {
	width := filledWidth(sample)
	if len(sample) < 3 || len(sample) > width {
		return false
	}
	binary, hollow, symmetric := true, true, true
	for i, row := range sample {
		for j, cell := range row[:width] {
			v, isNumber := parseReal(cell)
			if !isNumber && cell != "-" {
				return false
			}
			binary, hollow = binary && (v == 0 || v == 1), hollow && (i != j || v == 0)
			symmetric = symmetric && (j >= len(sample) || cell == sample[j][i])
		}
	}
	if width == 3 {
		return binary || hollow && symmetric
	}
	return binary || (len(sample) == width || width > wideTable) && (hollow || symmetric)
}

func isBlankEntry(cell string) bool { return cell == "" || cell == "-" }

// filledWidth leaves out the empty columns at the right, since a delimiter may end each row.
func filledWidth(sample [][]string) (width int) {
	for _, row := range sample {
		for j := width; j < len(row); j++ {
			if row[j] != "" {
				width = j + 1
			}
		}
	}
	return width
}

// isNumberedMatrix reports whether a sample is a bare matrix below a row that counts its columns from 0 or 1,
// as pandas writes one without its index.
func isNumberedMatrix(sample [][]string) bool {
	if len(sample) == 0 || !isBareMatrix(sample[1:]) {
		return false
	}
	counts := sample[0][:filledWidth(sample)]
	first, _ := strconv.Atoi(counts[0])
	for i, cell := range counts {
		if cell != strconv.Itoa(first+i) {
			return false
		}
	}
	return first <= 1 && (len(sample) == len(counts)+1 || len(counts) > wideTable)
}

// errSquare is the doubt about a table that has the shape of a matrix, but not the marks of one.
var errSquare = errors.New("the table could be a list of links, or a matrix that needs names for its rows and columns")

// resemblesMatrix reports whether a table with no header is about square, and most rows are numbers with a 0.
func resemblesMatrix(sample [][]string) bool {
	width := filledWidth(sample)
	square := len(sample) == width || len(sample) == width+1 || width > wideTable
	if width < 3 || !square || len(sample[0]) < 4 {
		return false
	}
	numbers := 0
	for _, row := range sample {
		if table.IsNumber(row[0]) && table.IsNumber(row[1]) && slices.Contains(row, "0") {
			numbers++
		}
	}
	return 2*numbers > len(sample)
}

// matrixRows reads an adjacency matrix. Any number but 0 is a link, and is its weight unless all are 1.
type matrixRows struct {
	rows     *table.Reader
	builder  *topology.Builder
	ids      []string // by column
	named    bool     // each row begins with its node's id
	seen     []bool   // by node
	count    int      // of rows so far
	entries  []matrixEntry
	weighted bool
}

type matrixEntry struct {
	low, high int32 // its row and column, the lesser first
	weight    float64
}

// newMatrixRows numbers the nodes from 1 if there is no header.
func newMatrixRows(rows *table.Reader, b *topology.Builder, named bool) (*matrixRows, error) {
	m := &matrixRows{rows: rows, builder: b, ids: rows.Header(), named: named}
	if named {
		m.ids = m.ids[1:]
	}
	if m.ids == nil {
		for i := range filledWidth(rows.Sample()) {
			m.ids = append(m.ids, strconv.Itoa(i+1))
		}
	}
	for len(m.ids) > 0 && m.ids[len(m.ids)-1] == "" { // a delimiter may end each row
		m.ids = m.ids[:len(m.ids)-1]
	}
	for _, id := range m.ids {
		if _, err := b.AddNode(topology.NewNode(id)); err != nil {
			return nil, fmt.Errorf("in the header of the matrix, %w", err)
		}
	}
	m.seen = make([]bool, len(m.ids))
	b.Cleanup.Recast |= feature.Layout
	return m, nil
}

func (m *matrixRows) add(row []string) error {
	from := int32(m.count)
	m.count++
	if m.named {
		var known bool
		if from, known = m.builder.Index(row[0]); !known {
			return fmt.Errorf("the matrix has a row %.40q, and no such column", row[0])
		}
		if m.seen[from] {
			return fmt.Errorf("the matrix has two rows %.40q", row[0])
		}
		row = row[1:]
	}
	if m.count > len(m.ids) {
		return fmt.Errorf("the matrix has more rows than its %d columns", len(m.ids))
	}
	m.seen[from] = true
	for to, cell := range row {
		if err := m.addCell(from, int32(to), cell); err != nil {
			return fmt.Errorf("column %d of the matrix: %w", to+1, err)
		}
	}
	return nil
}

func (m *matrixRows) addCell(from, to int32, cell string) error {
	if cell == "0" || isBlankEntry(cell) {
		return nil
	}
	weight, err := m.rows.Number(cell)
	switch {
	case err != nil || weight == 0:
		return err
	case int(to) >= len(m.ids):
		return errors.New("it has no name")
	case len(m.entries) == 2*topology.MaxLinks:
		return topology.ErrTooManyLinks
	}
	m.entries = append(m.entries, matrixEntry{min(from, to), max(from, to), weight})
	m.weighted = m.weighted || weight != 1
	return nil
}

// finish makes one link of an entry and its mirror image. Any other entry has a direction.
func (m *matrixRows) finish() error {
	if missing := slices.Index(m.seen, false); missing >= 0 {
		return fmt.Errorf("the matrix has %d columns and %d rows: that of %.40q is missing",
			len(m.ids), m.count, m.ids[missing])
	}
	slices.SortStableFunc(m.entries, func(a, b matrixEntry) int { return int(cmp.Or(a.low-b.low, a.high-b.high)) })
	for i := 0; i < len(m.entries); i++ {
		entry := m.entries[i]
		if i+1 < len(m.entries) && m.entries[i+1] == entry {
			i++
		} else if entry.low != entry.high {
			m.builder.Cleanup.Directed++
		}
		var as attrs
		if m.weighted {
			as = attrs{realAttr("weight", entry.weight)}
		}
		if err := m.builder.AddLink(entry.low, entry.high, as...); err != nil {
			return err
		}
	}
	return nil
}
