package topology

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The largest network that can be built.
const (
	MaxNodes = 1_000_000
	MaxLinks = 20_000_000
)

// Errors for a network past a limit.
var (
	ErrTooManyNodes = errors.New("the network is over the limit of 1,000,000 nodes")
	ErrTooManyLinks = errors.New("the network is over the limit of 20,000,000 links")
)

// Builder collects nodes and links for a [Graph]. The zero Builder is ready to use.
type Builder struct {
	nodes     []Node
	declared  []bool // whether AddNode has described the node, or only Ensure named it
	index     map[string]int32
	byNumber  []int32 // index plus 1 for the ids that are small numbers, as most in large files are
	links     []link
	linkAttrs map[link][]Attr
	attrs     []Attr
	cleanup   Cleanup
}

// Ensure returns the number of the node with the given id, adding a default
// node if there is none. A file may name a node in a link before describing it.
func (b *Builder) Ensure(id string) (int32, error) {
	number, isNumber := smallNumber(id)
	if isNumber && number < len(b.byNumber) && b.byNumber[number] != 0 {
		return b.byNumber[number] - 1, nil
	}
	if !isNumber {
		if i, ok := b.index[id]; ok {
			return i, nil
		}
	}
	id = strings.Clone(id) // it may be a piece of a much longer text
	n := NewNode(id)
	if err := n.validate(); err != nil {
		return 0, err
	}
	if len(b.nodes) == MaxNodes {
		return 0, ErrTooManyNodes
	}
	if b.index == nil {
		b.index = make(map[string]int32)
	}
	i := int32(len(b.nodes))
	b.index[id] = i
	if isNumber {
		b.byNumber = append(b.byNumber, make([]int32, max(0, number+1-len(b.byNumber)))...)
		b.byNumber[number] = i + 1
	}
	b.nodes, b.declared = append(doubled(b.nodes), n), append(b.declared, false)
	return i, nil
}

// smallNumber returns the number below a million that id spells, if it does so
// in the one usual way: 007 is another id than 7.
func smallNumber(id string) (number int, ok bool) {
	if id == "" || len(id) > 6 || id[0] == '0' && id != "0" {
		return 0, false
	}
	for _, c := range []byte(id) {
		if c < '0' || c > '9' {
			return 0, false
		}
		number = 10*number + int(c-'0')
	}
	return number, true
}

// doubled makes room for one more element. Left to itself, append grows a long
// slice by a quarter, and so copies it five times over.
func doubled[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, len(s))
}

// Index returns the number of the node with the given id, if there is one yet.
func (b *Builder) Index(id string) (int32, bool) {
	i, ok := b.index[id]
	return i, ok
}

// AddNode describes a node and returns its number. It refuses a rating outside
// 0 to 1, and an id that it has been given before.
func (b *Builder) AddNode(n Node) (int32, error) {
	if err := n.validate(); err != nil {
		return 0, err
	}
	i, err := b.Ensure(n.ID)
	if err != nil {
		return 0, err
	}
	if b.declared[i] {
		return 0, fmt.Errorf("two nodes have the id %q", n.ID)
	}
	b.nodes[i], b.declared[i] = n, true
	return i, nil
}

// AddLink links two nodes, given by the numbers that b returned for them. A
// self-loop is dropped. Parallel links are merged, and keep the first
// attributes given.
func (b *Builder) AddLink(from, to int32, attrs ...Attr) error {
	if from == to {
		b.cleanup.SelfLoops++
		return nil
	}
	if len(b.links) == MaxLinks {
		return ErrTooManyLinks
	}
	l := linkOf(from, to)
	b.links = append(doubled(b.links), l)
	if len(attrs) > 0 && b.linkAttrs[l] == nil {
		if b.linkAttrs == nil {
			b.linkAttrs = make(map[link][]Attr)
		}
		b.linkAttrs[l] = attrs
	}
	return nil
}

// DropDirection records that so many links had a direction in their source.
func (b *Builder) DropDirection(links int) { b.cleanup.Directed += links }

// SkipLines records that so many lines of the source were passed over: titles,
// and those that were comments or empty.
func (b *Builder) SkipLines(titles, idle int) { b.cleanup.skipLines(titles, idle) }

// DoubtFirstLink records that the link between the first two nodes comes from a
// row that may be a header. Any other link to either node settles the doubt.
func (b *Builder) DoubtFirstLink(row string) { b.cleanup.PossibleHeader = row }

// AddAttrs adds attributes of the network as a whole.
func (b *Builder) AddAttrs(attrs ...Attr) { b.attrs = append(b.attrs, attrs...) }

// Graph returns what has been built, and leaves b empty.
func (b *Builder) Graph() *Graph {
	g := &Graph{nodes: b.nodes, index: b.index, linkAttrs: b.linkAttrs, attrs: b.attrs, cleanup: b.cleanup}
	g.start, g.adjacent = adjacency(len(b.nodes), b.links)
	g.cleanup.Duplicates = len(b.links) - g.Links()
	if g.Links() < 2 || g.Degree(0) > 1 || g.Degree(1) > 1 {
		g.cleanup.PossibleHeader = ""
	}
	*b = Builder{}
	return g
}

// adjacency sorts links into an adjacency array without duplicates.
func adjacency(nodes int, links []link) (start, adjacent []int32) {
	start = make([]int32, nodes+1)
	for _, l := range links {
		start[l.a+1]++
		start[l.b+1]++
	}
	for i := range nodes {
		start[i+1] += start[i]
	}
	adjacent = make([]int32, 2*len(links))
	end := slices.Clone(start)
	for _, l := range links {
		adjacent[end[l.a]], adjacent[end[l.b]] = l.b, l.a
		end[l.a]++
		end[l.b]++
	}
	kept := 0
	for i := range nodes {
		row := adjacent[start[i]:end[i]]
		slices.Sort(row)
		start[i] = int32(kept)
		kept += copy(adjacent[kept:], slices.Compact(row))
	}
	start[nodes] = int32(kept)
	return start, adjacent[:kept]
}
