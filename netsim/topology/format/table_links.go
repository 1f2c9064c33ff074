package format

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/topology"
)

// endColumns finds the columns of a link's ends by the names that graph programs give them, or returns -1 for both.
func endColumns(h table.Header) (source, target int) {
	for _, pair := range [][2]string{
		{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"source", "destination"}, {"node1", "node2"},
	} {
		for _, suffix := range []string{"", "id", "node", "nodeid"} {
			if source, target = h.Column(pair[0]+suffix), h.Column(pair[1]+suffix); source >= 0 && target >= 0 {
				return source, target
			}
		}
	}
	return -1, -1
}

func namesEnds(h table.Header) bool {
	source, _ := endColumns(h)
	return source >= 0
}

// linkRows reads an edge list.
type linkRows struct {
	rows           *table.Reader
	builder        *topology.Builder
	names          []string
	source, target int
	direction      int // Gephi's Type column, or -1
	nodes          int32
	spellings      spellings
	exactIDs       bool
	chosen         bool // the user said which columns are the ends
	units          bool // the next row holds the columns' units
	first          *doubtfulRow
}

func (o Options) newLinkRows(rows *table.Reader, b *topology.Builder, source, target int) *linkRows {
	l := &linkRows{
		rows: rows, builder: b, source: source, target: target,
		spellings: spellings{}, exactIDs: o.ExactIDs, chosen: o.Columns != Columns{},
	}
	header, sample := rows.Header(), rows.Sample()
	switch {
	case header != nil:
		l.units = len(sample) > 1 && isUnits(sample[0], sample[1:], source, target)
	case o.Columns.FirstRow == UnknownRow:
		l.first = doubtFirstRow(sample, source, target)
	}
	if header == nil && rows.Width() == 3 && max(source, target) == 1 &&
		len(sample) > 0 && table.IsNumber(sample[0][2]) {
		header = table.Header{"", "", "weight"}
	}
	l.names, l.direction = columnNames(header, rows.Width()), header.Column("type")
	return l
}

func (l *linkRows) add(row []string) error {
	switch {
	case l.units:
		l.units = false
		skipTitle(l.builder)
		return nil
	case l.first == nil:
	case l.first.is(row):
		l.first.line = cmp.Or(l.first.line, l.rows.Line())
		l.first.times++
		return nil
	case l.first.sharesEnd(row[l.source], row[l.target]):
		if err := l.addFirstRow(); err != nil {
			return err
		}
	}
	return l.addLink(row)
}

func (l *linkRows) addFirstRow() error {
	first := l.first
	l.first = nil
	for range first.times {
		if err := l.addLink(first.cells); err != nil {
			return err
		}
	}
	return nil
}

// finish deals with a first row whose ids no other link had.
func (l *linkRows) finish() error {
	switch {
	case l.first == nil:
		return nil
	case l.first.aboveNumbers:
		for range l.first.times {
			skipTitle(l.builder)
		}
		return nil
	case l.chosen:
		l.builder.Cleanup.PossibleHeader = strings.Join(l.first.cells, ", ")
		return l.addFirstRow()
	}
	refusal := doubt(l.rows, fmt.Errorf("%s could be a header or a link", quoteRow(l.first.cells)))
	refusal.HasHeader = true
	return &table.Error{Line: l.first.line, Err: refusal}
}

func (l *linkRows) addLink(row []string) error {
	if row[l.source] == "" {
		return emptyCell("source")
	}
	if l.target >= len(row) || row[l.target] == "" {
		return emptyCell("target")
	}
	source, err := l.node(row[l.source])
	if err != nil {
		return err
	}
	target, err := l.node(row[l.target])
	if err != nil {
		return err
	}
	var as attrs
	for i, cell := range row {
		switch {
		case i == l.source, i == l.target, cell == "", cell == "{}":
		case i == l.direction && strings.EqualFold(cell, "undirected"):
		case i == l.direction && strings.EqualFold(cell, "directed"):
			l.builder.Cleanup.Directed++
		default:
			as = append(as, cellAttr(l.rows, l.names[i], cell))
		}
	}
	return l.builder.AddLink(source, target, as...)
}

// node returns the number of the node with the given id, and refuses one that may be another's misspelt.
func (l *linkRows) node(id string) (int32, error) {
	i, err := l.builder.Ensure(id)
	if err != nil || i < l.nodes || l.exactIDs {
		return i, err
	}
	l.nodes++
	if other, found := l.spellings.otherSpelling(l.builder, id); found {
		return 0, &SpellingError{other, strings.Clone(id)}
	}
	return i, nil
}

// writeCSV writes Gephi's table of links, which says nothing of the nodes.
func writeCSV(out *bufio.Writer, g *topology.Graph) error {
	const ends = 2
	header, columns := []string{"Source", "Target"}, map[string]int{}
	for a, b := range g.AllLinks() {
		for _, attr := range g.LinkAttrs(a, b) {
			if columns[attr.Name] == 0 {
				columns[attr.Name], header = len(header), append(header, attr.Name)
			}
		}
	}
	w, row := table.NewWriter(out), slices.Clone(header)
	w.Write(header)
	ids := make([]string, g.Len()) // these fit the cache, as whole nodes do not
	for i := range ids {
		ids[i] = g.Node(int32(i)).ID
	}
	for a, b := range g.AllLinks() {
		row[0], row[1] = ids[a], ids[b]
		if slices.Equal(row[:ends], header[:ends]) { // it would read as the header again
			slices.Reverse(row[:ends])
		}
		clear(row[ends:])
		for _, attr := range g.LinkAttrs(a, b) {
			row[columns[attr.Name]] = attr.Value
		}
		w.Write(row)
	}
	return w.Flush()
}
