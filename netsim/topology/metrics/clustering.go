// Package metrics measures a network as a whole, with the global view that no
// node in an election has. Start at [CountTriangles], [Eigenvector], [CutOff]
// and [MeasurePaths].
package metrics

import "github.com/trustbench/trustbench/netsim/topology"

// Triangles says how many triangles each node of a graph is in.
type Triangles struct {
	graph *topology.Graph
	at    []int
}

// KnownTriangles is for a caller who has already counted the triangles at each node.
func KnownTriangles(g *topology.Graph, at []int) Triangles { return Triangles{g, at} }

// CountTriangles finds each triangle once, from its corner of least degree. That
// takes O(m√m) steps at worst for m links, and O(m) for a star.
func CountTriangles(g *topology.Graph) Triangles {
	start, above := upwardLinks(g)
	at := make([]int, g.Len())
	marked := make([]uint8, g.Len()) // 1 for the nodes above a: a number, since adding it beats a branch
	var rows [][]int32
	for a := range at {
		aboveA := above[start[a]:start[a+1]]
		rows = rows[:0]
		for _, b := range aboveA {
			marked[b] = 1
			rows = append(rows, above[start[b]:start[b+1]]) // now, so that the processor fetches them all at once
		}
		for k, b := range aboveA {
			closed := 0
			for _, c := range rows[k] {
				closed += int(marked[c])
				at[c] += int(marked[c])
			}
			at[a] += closed
			at[b] += closed
		}
		for _, b := range aboveA {
			marked[b] = 0
		}
	}
	return Triangles{g, at}
}

// upwardLinks is an adjacency array that lists each link only at its end of lesser degree.
func upwardLinks(g *topology.Graph) (start, above []int32) {
	start, above = make([]int32, g.Len()+1), make([]int32, g.Links()+1)
	order := func(i int32) int64 { return int64(g.Degree(i))<<32 | int64(i) }
	kept := int32(0)
	for a := range int32(g.Len()) {
		own := order(a)
		for _, b := range g.Neighbours(a) {
			// Each is written down, and kept only if it counts. That beats a branch on each.
			above[kept] = b
			kept += int32(uint64(own-order(b)) >> 63)
		}
		start[a+1] = kept
	}
	return start, above
}

// Total returns the number of triangles in the graph.
func (t Triangles) Total() int {
	corners := 0
	for _, count := range t.at {
		corners += count
	}
	return corners / 3
}

// Clustering returns the share of the pairs of i's neighbours that are linked,
// or 0 if it has fewer than two.
func (t Triangles) Clustering(i int32) float64 {
	d := float64(t.graph.Degree(i))
	if d < 2 {
		return 0
	}
	return 2 * float64(t.at[i]) / (d * (d - 1))
}

// AverageClustering returns the mean clustering of all nodes, or 0 if there are none.
func (t Triangles) AverageClustering() float64 {
	var sum float64
	for i := range t.at {
		sum += t.Clustering(int32(i))
	}
	return sum / float64(max(len(t.at), 1))
}
