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

// endColumns finds the columns of a link's ends, or returns -1 for both.
func endColumns(h table.Header) (source, target int) {
	for _, pair := range [][2]string{
		{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"src", "tgt"},
		{"source", "destination"}, {"source", "dest"}, {"origin", "destination"}, {"start", "end"},
		{"sender", "receiver"}, {"sender", "recipient"}, {"parent", "child"},
		{"node1", "node2"}, {"nodea", "nodeb"}, {"id1", "id2"}, {"vertex1", "vertex2"},
	} {
		for _, suffix := range []string{"", "id", "node", "nodeid", "name", "ip"} {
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
	units          bool // the next row holds the columns' units

	// The first row, until another link has one of its ids.
	first     []string
	firstLine int
	verdict   firstRow
}

func (o Options) newLinkRows(rows *table.Reader, b *topology.Builder, source, target int) *linkRows {
	header := rows.Header()
	if sample := rows.Sample(); header == nil && rows.Width() == 3 && len(sample) > 0 && table.IsNumber(sample[0][2]) {
		header = table.Header{"", "", "weight"}
	}
	return &linkRows{
		rows: rows, builder: b, names: columnNames(header, rows.Width()),
		source: source, target: target, direction: header.Column("type"),
		spellings: spellings{}, exactIDs: o.ExactIDs,
	}
}

// namedLinkRows reads an edge list whose header names the ends.
func (o Options) namedLinkRows(rows *table.Reader, b *topology.Builder, source, target int) *linkRows {
	l, sample := o.newLinkRows(rows, b, source, target), rows.Sample()
	l.units = len(sample) > 1 && isUnits(sample[0], sample[1:], source, target)
	return l
}

// unnamedLinkRows reads an edge list whose header, if it has one, is of unknown names.
func (o Options) unnamedLinkRows(rows *table.Reader, b *topology.Builder) (*linkRows, error) {
	header, sample := rows.Header(), rows.Sample()
	source, target, err := guessEnds(header, sample)
	l := o.newLinkRows(rows, b, source, target)
	switch {
	case len(header) == 2:
		l.first, l.firstLine, l.verdict = header, 1, plainHeader
	case header != nil:
		skipTitle(b) // its names mean nothing here, so the user should hear of it
	case len(sample) > 0 && rows.Width() > 1:
		if l.verdict = judgeFirstRow(sample[0], sample[1:]); l.verdict != plainLink {
			l.first = sample[0]
		}
	}
	return l, err
}

func (l *linkRows) add(row []string) error {
	switch {
	case l.units:
		l.units = false
		skipTitle(l.builder)
		return nil
	case l.first == nil:
	case l.firstLine == 0:
		if l.firstLine = l.rows.Line(); l.verdict == plainHeader {
			return nil
		}
	case slices.Contains(l.first[:2], row[0]) != slices.Contains(l.first[:2], row[1]):
		first := l.first
		if l.first = nil; l.verdict == plainHeader { // it was a link after all
			return cmp.Or(l.addLink(first), l.addLink(row))
		}
	case slices.Equal(row, l.first) && l.verdict == plainHeader: // tables joined end to end
		skipTitle(l.builder)
		return nil
	}
	return l.addLink(row)
}

// finish deals with a first row whose ids no other link had.
func (l *linkRows) finish() error {
	row := strings.Join(l.first, ", ")
	switch {
	case l.first == nil:
	case l.verdict == plainHeader:
		skipTitle(l.builder)
	case l.verdict == likelyLink:
		l.builder.Cleanup.PossibleHeader = row
	default:
		return &table.Error{Line: l.firstLine, Err: fmt.Errorf(
			"%.80q could be a header or a link; name the ends Source and Target, in its place or above it", row)}
	}
	return nil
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
