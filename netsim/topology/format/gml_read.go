package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

type gmlReader struct {
	gmlScanner
	builder       *topology.Builder
	forwardRefs   forwardRefs
	attrs         attrs
	graphs, links int
	scratch       attrs // the keys of the present node or edge
}

func readGML(file io.Reader, b *topology.Builder) (int, error) {
	text, line, err := wholeText(file, func(string) encoding.Encoding { return charmap.ISO8859_1 })
	if err != nil {
		return line, err
	}
	r := gmlReader{gmlScanner: gmlScanner{rest: text, line: 1}, builder: b, forwardRefs: forwardRefs{}}
	switch err := r.keys(r.entry); {
	case err != nil:
		return r.line, err
	case r.rest != "":
		return r.line, errors.New("] closes nothing")
	case r.graphs == 0:
		return 0, errors.New("not GML: there is no graph [ ]")
	}
	if directed := r.attrs.take("directed").Value; directed == "1" || directed == "true" {
		b.Cleanup.Directed += r.links
	}
	if r.commented {
		b.Cleanup.PassedOver |= feature.Comments
	}
	r.attrs.take("multigraph")
	b.AddAttrs(gatherRepeats(r.attrs)...)
	return r.forwardRefs.first()
}

// entry reads a key of the file or of its graph.
func (r *gmlReader) entry(name string) error {
	switch word := strings.ToLower(name); {
	case word == "graph":
		if r.graphs++; r.graphs > 1 {
			return errors.New("a second graph: a file may hold only one network")
		}
		return r.list(name, r.entry)
	case (word == "node" || word == "edge") && r.depth == 0:
		return fmt.Errorf("this %s is outside the graph's brackets", word)
	case word == "node":
		return r.record(word, r.node)
	case word == "edge":
		return r.record(word, r.edge)
	}
	a, err := r.value(name)
	r.attrs = append(r.attrs, a)
	return err
}

// record reads a node or an edge, whose keys are only lent to add. A fault in its meaning is on its first line.
func (r *gmlReader) record(name string, add func(as attrs, line int) error) error {
	line := r.line
	as, err := r.appendList(r.scratch[:0], name)
	if err != nil {
		return err
	}
	r.scratch = as
	isRecord := func(a topology.Attr) bool { return a.Kind == topology.JSON && (a.Name == "node" || a.Name == "edge") }
	if slices.ContainsFunc(as, isRecord) {
		err = fmt.Errorf("the [ of this %s is not closed before the next begins", name)
	} else {
		err = add(gatherRepeats(as), line)
	}
	if err != nil {
		r.line = line
	}
	return err
}

// takeID removes and returns a key that names a node. Its own spelling comes
// first, since an edge may have both a source and a Source.
func takeID(as *attrs, name string) (string, error) {
	i := slices.IndexFunc(*as, func(a topology.Attr) bool { return a.Name == name })
	if i < 0 {
		i = as.find(name)
	}
	if i < 0 || (*as)[i].Kind == topology.JSON || (*as)[i].Value == "" {
		return "", fmt.Errorf("needs exactly one %s", name)
	}
	id := (*as)[i].Value
	*as = slices.Delete(*as, i, i+1)
	return id, nil
}

// member returns a value from inside an attribute that was a list.
func (as attrs) member(name, path string) string {
	if i := as.find(name); i >= 0 {
		return gjson.Get(as[i].Value, path).String()
	}
	return ""
}

func (r *gmlReader) node(as attrs, _ int) error {
	id, err := takeID(&as, "id")
	if err != nil {
		return fmt.Errorf("a node %w", err)
	}
	n, err := describe(id, as)
	if err != nil {
		return err
	}
	as, n.Attrs = n.Attrs, slices.Clone(n.Attrs)
	if isGroup, _ := as.number("isGroup"); isGroup == 1 { // as yEd writes it
		r.builder.Group(id)
	}
	n.Label = cmp.Or(n.Label, as.member("LabelGraphics", "text"))
	if as.find("graphics") >= 0 {
		x, hasX := parseReal(as.member("graphics", "x"))
		if y, hasY := parseReal(as.member("graphics", "y")); hasX && hasY {
			n = n.At(topology.Point{X: x, Y: y})
		}
	}
	delete(r.forwardRefs, id)
	_, err = r.builder.AddNode(n)
	return err
}

func (r *gmlReader) edge(as attrs, line int) error {
	var ends [2]int32
	for i, side := range []string{"source", "target"} {
		id, err := takeID(&as, side)
		if err != nil {
			return fmt.Errorf("an edge %w", err)
		}
		if ends[i], err = r.forwardRefs.linkEnd(r.builder, id, line); err != nil {
			return err
		}
	}
	r.links++
	return r.builder.AddLink(ends[0], ends[1], slices.Clone(as)...)
}
