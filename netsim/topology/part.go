package topology

import "iter"

// Part is one connected component with its nodes renumbered from 0 in
// breadth-first order. Neighbours then lie close together in memory, which
// suits algorithms that sweep a component many times.
type Part struct {
	Nodes    []int32 // each node's number in the whole graph
	start    []int32
	adjacent []int32
}

// Len returns the number of nodes.
func (p *Part) Len() int { return len(p.Nodes) }

// Links returns the number of links.
func (p *Part) Links() int { return len(p.adjacent) / 2 }

// Neighbours returns the nodes linked to i, by their numbers in p.
func (p *Part) Neighbours(i int32) []int32 { return p.adjacent[p.start[i]:p.start[i+1]] }

// Parts yields every connected component, in the order of their first nodes.
func (g *Graph) Parts() iter.Seq[*Part] {
	return func(yield func(*Part) bool) {
		number := make([]int32, g.Len()) // counted from 1, so that 0 is a node not yet reached
		spare := make([]int32, 0, len(g.adjacent))
		for root := range int32(g.Len()) {
			if number[root] != 0 {
				continue
			}
			p := &Part{Nodes: []int32{root}, start: []int32{0}, adjacent: spare}
			number[root] = 1
			for next := 0; next < len(p.Nodes); next++ {
				for _, j := range g.Neighbours(p.Nodes[next]) {
					if number[j] == 0 {
						p.Nodes = append(p.Nodes, j)
						number[j] = int32(len(p.Nodes))
					}
					p.adjacent = append(p.adjacent, number[j]-1)
				}
				p.start = append(p.start, int32(len(p.adjacent)))
			}
			spare = p.adjacent[len(p.adjacent):]
			if !yield(p) {
				return
			}
		}
	}
}
