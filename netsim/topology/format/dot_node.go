package format

import (
	"slices"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// dotNode is what a DOT file has said of a node so far.
type dotNode struct {
	id       string // as written
	defaults layers
	attrs    []dotAttr
}

func (d dotNode) describe() (topology.Node, error) {
	id, written := dotText(d.id, false), latest(d.defaults.under(d.attrs))
	// \N in a label is the node's id, and is what a node without a label shows.
	label := slices.IndexFunc(written, func(a dotAttr) bool { return a.name == "label" })
	switch {
	case label >= 0 && written[label].value == `"\N"`:
		written = slices.Delete(written, label, label+1)
	case label >= 0 && strings.Contains(written[label].value, `\N`):
		written[label].value = strings.NewReplacer(`\\`, `\\`, `\N`, quoteInDOT(id)).Replace(written[label].value)
	}
	as := dotAttrs(written)
	at, placed := takePos(&as)
	n, err := describe(id, as)
	if placed {
		n = n.At(at)
	}
	if shown := dotText(d.id, true); n.Label == "" && strings.Count(shown, "\n") > strings.Count(id, "\n") {
		n.Label = shown
	}
	return n, err
}

// takePos reads Graphviz's "x,y", whose y grows upwards and which ! may pin.
func takePos(as *attrs) (topology.Point, bool) {
	if i := as.find("pos"); i >= 0 {
		if at, placed := parsePos((*as)[i].Value); placed {
			as.take("pos")
			return at, true
		}
	}
	return topology.Point{}, false
}

// badRating returns the attribute that is to blame if the node is refused.
func (d dotNode) badRating() (dotAttr, bool) {
	for _, a := range latest(d.defaults.under(d.attrs)) {
		v, isNumber := parseReal(dotText(a.value, false))
		if name := strings.ToLower(a.name); (name == "trust" || name == "resources") && (!isNumber || v < 0 || v > 1) {
			return a, true
		}
	}
	return dotAttr{}, false
}
