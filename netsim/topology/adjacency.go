package topology

import "slices"

// adjacency is an adjacency array: the links of a [Graph] or a [Part].
type adjacency struct {
	start    []int32 // node i's neighbours are adjacent[start[i]:start[i+1]]
	adjacent []int32
}

// newAdjacency sorts each node's neighbours, and drops duplicates.
func newAdjacency(nodes int, links []link) adjacency {
	start := make([]int32, nodes+1)
	for _, l := range links {
		start[l.a+1]++
		start[l.b+1]++
	}
	for i := range nodes {
		start[i+1] += start[i]
	}
	adjacent := make([]int32, 2*len(links))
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
	return adjacency{start, adjacent[:kept]}
}

// Links returns the number of links.
func (a *adjacency) Links() int { return len(a.adjacent) / 2 }

// Neighbours returns the nodes linked to i. In a [Graph] they are in ascending order.
func (a *adjacency) Neighbours(i int32) []int32 {
	from, to := a.start[i], a.start[i+1]
	return a.adjacent[from:to:to]
}

// Degree returns the number of i's neighbours.
func (a *adjacency) Degree(i int32) int { return int(a.start[i+1] - a.start[i]) }

// find returns where in a sorted array j is listed among i's neighbours.
func (a *adjacency) find(i, j int32) (place int, found bool) {
	place, found = slices.BinarySearch(a.Neighbours(i), j)
	return int(a.start[i]) + place, found
}

// CountHops fills hops with each node's distance from root, or 0 if there is no
// path, and returns how many nodes it reached. queue is empty scratch space. If
// it has room for them, it is left holding those nodes, nearest first.
func (a *adjacency) CountHops(root int32, hops, queue []int32) (reached int) {
	clear(hops)
	queue = append(queue, root)
	for next := 0; next < len(queue); next++ {
		i := queue[next]
		for _, j := range a.Neighbours(i) {
			if hops[j] == 0 && j != root {
				hops[j], queue = hops[i]+1, append(queue, j)
			}
		}
	}
	return len(queue)
}
