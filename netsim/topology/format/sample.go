package format

import (
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Sample returns a part of g from which each format leaves out what it does
// from g, so that [LeftOut] need not wait for all of a large file to be read back.
// If that part is half of g or more, it returns g.
//
// Every format treats one link with no attributes like another, but for the ids at
// its ends. It treats counted nodes alike too, but for which figures they have.
func Sample(g *topology.Graph) *topology.Graph {
	nodes := sampleNodes(g)
	links := sampleLinks(g, nodes)
	if 2*(len(nodes)+len(links)) >= g.Len()+g.Links() {
		return g
	}
	// Nothing can fail, since it is all part of a graph already.
	var b topology.Builder
	number := func(i int32) int32 {
		n := g.Node(i)
		j, known := b.Index(n.ID)
		if !known {
			j, _ = b.AddNode(n)
		}
		return j
	}
	for _, i := range nodes {
		number(i)
	}
	for _, l := range links {
		_ = b.AddLink(number(l[0]), number(l[1]), g.LinkAttrs(l[0], l[1])...)
	}
	b.AddAttrs(g.Attrs()...)
	return b.Graph()
}

// sampleNodes returns a node of each sort if all are merely counted, and otherwise
// all of them, since a reader may find fault with two ids together.
func sampleNodes(g *topology.Graph) (nodes []int32) {
	type sort struct {
		prefix                string
		linked, placed, rated bool
	}
	seen := map[sort]bool{}
	for i := range int32(g.Len()) {
		n := g.Node(i)
		prefix := strings.TrimRight(n.ID, "0123456789")
		counted := prefix != n.ID && !strings.ContainsFunc(prefix, func(r rune) bool { return r < 'a' || r > 'z' })
		if n.Label != "" || len(n.Attrs) > 0 || !counted {
			return allNodes(g)
		}
		if s := (sort{prefix, g.Degree(i) > 0, n.Placed, hasRatings(n)}); !seen[s] {
			nodes, seen[s] = append(nodes, i), true
		}
	}
	return nodes
}

func allNodes(g *topology.Graph) []int32 {
	nodes := make([]int32, g.Len())
	for i := range nodes {
		nodes[i] = int32(i)
	}
	return nodes
}

// sampleLinks returns the links with attributes, and one more for any of the
// nodes that has links and is at the end of none so far.
func sampleLinks(g *topology.Graph, nodes []int32) (links [][2]int32) {
	covered := make([]bool, g.Len())
	keep := func(a, b int32) { links, covered[a], covered[b] = append(links, [2]int32{a, b}), true, true }
	for a, b := range g.AllLinks() {
		if len(g.LinkAttrs(a, b)) > 0 {
			keep(a, b)
		}
	}
	for _, i := range nodes {
		if !covered[i] && g.Degree(i) > 0 {
			keep(i, g.Neighbours(i)[0])
		}
	}
	return links
}
