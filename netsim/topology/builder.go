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
	// Cleanup becomes the graph's. A reader adds to it what its file holds and the graph will not.
	Cleanup Cleanup

	ids       []string
	described []Node // by number; without an id where only Ensure has named the node
	index     index
	links     []link
	linkAttrs []attributed
	attrs     []Attr
	groups    []string
}

// Ensure returns the number of the node with the given id, adding a default
// node if there is none. A file may name a node in a link before describing it.
func (b *Builder) Ensure(id string) (int32, error) {
	if i, ok := b.index.find(id); ok {
		return i, nil
	}
	switch {
	case id == "":
		return 0, errNoID
	case len(b.ids) == MaxNodes:
		return 0, ErrTooManyNodes
	}
	id, i := strings.Clone(id), int32(len(b.ids)) // it may be a piece of a much longer text
	b.index.add(id, i)
	b.ids = append(doubled(b.ids), id)
	return i, nil
}

// doubled makes room for one more element. Left to itself, append grows a long
// slice by a quarter, and so copies it five times over.
func doubled[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, len(s))
}

// extended returns s, with zeros added if it is shorter than length.
func extended[T any](s []T, length int) []T {
	if length <= len(s) {
		return s
	}
	return append(doubled(s), make([]T, length-len(s))...)
}

// Index returns the number of the node with the given id, if there is one yet.
func (b *Builder) Index(id string) (int32, bool) { return b.index.find(id) }

// AddNode describes a node and returns its number. It refuses a rating outside
// 0 to 1, and an id that it has been given before.
func (b *Builder) AddNode(n Node) (int32, error) {
	if err := n.Check(); err != nil {
		return 0, err
	}
	i, err := b.Ensure(n.ID)
	if err != nil {
		return 0, err
	}
	if b.described = extended(b.described, len(b.ids)); b.described[i].ID != "" {
		return 0, fmt.Errorf("two nodes have the id %q", n.ID)
	}
	n.ID = b.ids[i]
	b.described[i] = n
	return i, nil
}

// AddLink links two nodes, given by the numbers that b returned for them. A
// self-loop is dropped. Parallel links are merged, and keep the first
// attributes given.
func (b *Builder) AddLink(from, to int32, attrs ...Attr) error {
	if from == to {
		b.Cleanup.SelfLoops++
		return nil
	}
	if len(b.links) == MaxLinks {
		return ErrTooManyLinks
	}
	l := linkOf(from, to)
	b.links = append(doubled(b.links), l)
	if len(attrs) > 0 {
		b.linkAttrs = append(doubled(b.linkAttrs), attributed{l, attrs})
	}
	return nil
}

// AddAttrs adds attributes of the network as a whole.
func (b *Builder) AddAttrs(attrs ...Attr) { b.attrs = append(b.attrs, attrs...) }

// Graph returns what has been built, and leaves b empty.
func (b *Builder) Graph() *Graph {
	b.dropGroups()
	g := &Graph{
		adjacency: newAdjacency(len(b.ids), b.links), ids: b.ids, index: b.index, attrs: b.attrs, cleanup: b.Cleanup,
	}
	if b.described != nil {
		g.nodes = extended(b.described, len(b.ids))
	}
	for i := range g.nodes {
		if g.nodes[i].ID == "" {
			g.nodes[i] = NewNode(b.ids[i])
		}
	}
	g.surface = surfaceOf(g.nodes)
	g.linkAttrs = newLinkAttrs(g.adjacency, b.linkAttrs)
	g.cleanup.Duplicates = len(b.links) - g.Links()
	*b = Builder{}
	return g
}
