package topology

import (
	"iter"
	"slices"
)

// Part is one connected component with its nodes renumbered from 0 in
// breadth-first order. Neighbours then lie close together in memory, which
// suits algorithms that sweep a component many times.
type Part struct {
	adjacency
	Nodes []int32 // each node's number in the whole graph
}

// Len returns the number of nodes.
func (p *Part) Len() int { return len(p.Nodes) }

// Parts yields every connected component, in the order of their first nodes.
func (g *Graph) Parts() iter.Seq[*Part] {
	return func(yield func(*Part) bool) {
		number := make([]int32, g.Len()) // counted from 1, so that 0 is a node not yet reached
		// Each part takes its slices from what the parts before it have left of these.
		nodes, adjacent := make([]int32, 0, g.Len()), make([]int32, 0, len(g.adjacent))
		for root := range int32(g.Len()) {
			if number[root] != 0 {
				continue
			}
			p := explore(root, g.Neighbours, number, nodes, adjacent)
			nodes, adjacent = p.Nodes[len(p.Nodes):], p.adjacent[len(p.adjacent):]
			p.Nodes = slices.Clip(p.Nodes)
			if !yield(p) {
				return
			}
		}
	}
}

// Explore returns the component of root in any network, given each node's neighbours.
// It sets room aside for so many links. scratch has a zero for every node, and is left so.
func Explore(root int32, neighbours func(int32) []int32, links int, scratch []int32) *Part {
	p := explore(root, neighbours, scratch, nil, make([]int32, 0, 2*links))
	for _, i := range p.Nodes {
		scratch[i] = 0
	}
	return p
}

// explore numbers the nodes that it reaches, and builds their part on two empty slices.
func explore(root int32, neighbours func(int32) []int32, number, nodes, adjacent []int32) *Part {
	nodes, number[root] = append(nodes, root), 1
	start := []int32{0}
	for next := 0; next < len(nodes); next++ {
		for _, j := range neighbours(nodes[next]) {
			if number[j] == 0 {
				nodes = append(nodes, j)
				number[j] = int32(len(nodes))
			}
			adjacent = append(adjacent, number[j]-1)
		}
		start = append(doubled(start), int32(len(adjacent)))
	}
	return &Part{adjacency{start, adjacent}, nodes}
}
