// Package property lists what can be said of each node of a network: the attributes that its file
// gives, and the measures that can be worked out. Start at [OfNodes] or [Find].
package property

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Property is an attribute or a measure. The zero Property is none.
type Property struct {
	Name    string
	Numeric bool // all its values are numbers
	Measure bool // it is not an attribute from the file
}

// Title is the property's name in words.
func (p Property) Title() string {
	if p.Measure {
		return measureNamed(p.Name).title
	}
	return p.Name
}

// Weighted reports whether the values depend on an election's weights.
func (p Property) Weighted() bool { return p.Measure && p.Name == "score" }

// OfNodes returns the measures, and then the attributes in the order in which they first appear.
func OfNodes(g *topology.Graph) []Property {
	var all []Property
	for _, m := range measures() {
		all = append(all, Property{Name: m.name, Numeric: m.numbers != nil, Measure: true})
	}
	return append(all, NodeAttrs(g)...)
}

// NodeAttrs returns the attributes that any node has.
func NodeAttrs(g *topology.Graph) []Property {
	var found attrSet
	for i := range int32(g.Len()) {
		found.add(g.Node(i).Attrs)
	}
	return found.list
}

// LinkAttrs returns the attributes that any link has.
func LinkAttrs(g *topology.Graph) []Property {
	var found attrSet
	for a, b := range g.AllLinks() {
		found.add(g.LinkAttrs(a, b))
	}
	return found.list
}

// attrSet collects attributes' names. It passes over markup, which is a drawing program's and no value.
type attrSet struct {
	list   []Property
	places map[string]int
}

func (s *attrSet) add(attrs []topology.Attr) {
	for k, a := range attrs {
		if a.Kind == topology.XML {
			continue
		}
		place, known := k, true
		if k >= len(s.list) || s.list[k].Name != a.Name { // most files keep one order, which saves the look-up
			place, known = s.places[a.Name]
		}
		if !known {
			if s.places == nil {
				s.places = map[string]int{}
			}
			place, s.places[a.Name] = len(s.list), len(s.list)
			s.list = append(s.list, Property{Name: a.Name, Numeric: true})
		}
		if p := &s.list[place]; p.Numeric && a.Kind != topology.Integer && a.Kind != topology.Real && a.Value != "" {
			_, p.Numeric = a.Number()
		}
	}
}

// In returns the property's attribute among those of a node or a link. A missing one is empty.
func (p Property) In(attrs []topology.Attr) topology.Attr {
	if i := slices.IndexFunc(attrs, func(a topology.Attr) bool { return a.Name == p.Name }); i >= 0 {
		return attrs[i]
	}
	return topology.Attr{}
}

// Find returns the property of g's nodes with a name, in any letter case if none has it exactly.
// An attribute comes before a measure of the same name.
func Find(g *topology.Graph, name string) (Property, error) {
	all := OfNodes(g)
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for _, p := range slices.Backward(all) {
			if same(p.Name, name) {
				return p, nil
			}
		}
	}
	const mostNamed = 40
	var names []string
	for _, p := range all[:min(len(all), mostNamed)] {
		names = append(names, fmt.Sprintf("%.40s", p.Name))
	}
	return Property{}, fmt.Errorf("the nodes have no %.40q; choose from %s", name, strings.Join(names, ", "))
}

// Values holds a property of every node, by number.
type Values struct {
	Title   string    // the property's name, and whether the values are estimates
	Numbers []float64 // of a numeric property, with NaN for no value
	Words   []string  // of any other, with "" for no value
}

// Values reads or measures the property.
func (p Property) Values(ctx context.Context, g *topology.Graph, w election.Weights) (*Values, error) {
	if p.Measure {
		return measureNamed(p.Name).take(ctx, g, w)
	}
	if !p.Numeric {
		return &Values{Title: p.Name, Words: each(g, func(i int32) string { return p.In(g.Node(i).Attrs).Value })}, nil
	}
	return &Values{Title: p.Name, Numbers: each(g, func(i int32) float64 {
		if number, ok := p.In(g.Node(i).Attrs).Number(); ok {
			return number
		}
		return math.NaN()
	})}, nil
}

func each[T any](g *topology.Graph, of func(node int32) T) []T {
	values := make([]T, g.Len())
	for i := range values {
		values[i] = of(int32(i))
	}
	return values
}
