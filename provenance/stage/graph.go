package stage

import (
	"slices"

	"github.com/trustbench/trustbench/provenance"
)

// A Graph is versions laid out in columns and lanes. Time runs to the right. An object's own line
// has lane 0, and under it lie what merges brought in and what was made from it.
type Graph struct {
	// Versions begins with the own line, oldest first.
	Versions []provenance.Numbered
	// Latest is the index at which the own line ends.
	Latest int

	index    map[provenance.Hash]int
	cells    []cell
	inColumn [][]int     // the versions of each column, in order
	children [][]int     // of each version
	way      map[int]int // a version's place, from 1, on the way between two objects
}

type cell struct{ column, lane int }

// NewGraph lays out a version with its ancestors, and the versions with which other objects branched off.
func NewGraph(tip *provenance.Version, branches ...*provenance.Version) *Graph {
	others := make([]provenance.Numbered, len(branches))
	for i, branch := range branches {
		others[i] = branch.Numbered()
	}
	return newGraph(tip.Chain(), others)
}

// NewLineage lays out two objects with their ancestors, and marks the way from one to the other.
func NewLineage(l provenance.Lineage) *Graph {
	tip := l.A
	if l.Relation == provenance.Ancestor {
		tip = l.B
	}
	g := newGraph(tip.Chain(), l.Graph)
	way := l.Path
	if len(way) == 0 {
		way = []provenance.Numbered{l.A, l.B}
	}
	g.way = make(map[int]int, len(way))
	for i, v := range way {
		g.way[g.index[v.Sum]] = i + 1
	}
	return g
}

func newGraph(chain provenance.Chain, others []provenance.Numbered) *Graph {
	g := &Graph{Latest: len(chain.Versions) - 1, index: map[provenance.Hash]int{}}
	for _, v := range slices.Concat(chain.Versions, chain.Merged, others) {
		if _, known := g.index[v.Sum]; !known {
			g.index[v.Sum], g.Versions = len(g.Versions), append(g.Versions, v)
		}
	}
	g.cells = make([]cell, len(g.Versions))
	ancestry := len(chain.Versions) + len(chain.Merged)
	g.placeInTime(0, ancestry)
	g.closeUp(ancestry)
	g.placeInTime(ancestry, len(g.Versions))
	g.placeInLanes()
	g.children = make([][]int, len(g.Versions))
	for i, at := range g.cells {
		for len(g.inColumn) <= at.column {
			g.inColumn = append(g.inColumn, nil)
		}
		g.inColumn[at.column] = append(g.inColumn[at.column], i)
		for _, parent := range g.parents(i) {
			g.children[parent] = append(g.children[parent], i)
		}
	}
	return g
}

// Index returns a version's place among Versions, if it has one.
func (g *Graph) Index(v *provenance.Version) (i int, found bool) {
	i, found = g.index[v.Sum]
	return i, found
}

// Columns returns how many columns the versions take.
func (g *Graph) Columns() int { return len(g.inColumn) }

// parents returns those of a version's parents that are in the graph.
func (g *Graph) parents(i int) (found []int) {
	for _, parent := range g.Versions[i].Parents {
		if j, known := g.index[parent.Sum]; known {
			found = append(found, j)
		}
	}
	return found
}

// isOnWay reports whether a link is a part of the way between two objects.
func (g *Graph) isOnWay(parent, child int) bool {
	a, b := g.way[parent], g.way[child]
	return a > 0 && b > 0 && max(a-b, b-a) == 1
}

// placeInTime puts each of Versions[from:to] one column to the right of its latest parent.
func (g *Graph) placeInTime(from, to int) {
	placed := make([]bool, to)
	var place func(i int) int
	place = func(i int) int {
		if i >= from && !placed[i] {
			placed[i] = true
			for _, parent := range g.parents(i) {
				g.cells[i].column = max(g.cells[i].column, place(parent)+1)
			}
		}
		return g.cells[i].column
	}
	for i := from; i < to; i++ {
		place(i)
	}
}

// closeUp moves each merged line right, to just before the version that takes it in.
func (g *Graph) closeUp(ancestry int) {
	childrenFirst := make([]int, ancestry)
	for i := range childrenFirst {
		childrenFirst[i] = i
	}
	slices.SortFunc(childrenFirst, func(a, b int) int { return g.cells[b].column - g.cells[a].column })
	limits := map[int]int{}
	for _, i := range childrenFirst {
		if i > g.Latest {
			g.cells[i].column = limits[i]
		}
		before := g.cells[i].column - 1
		for _, parent := range g.parents(i) {
			if limit, set := limits[parent]; !set || before < limit {
				limits[parent] = before
			}
		}
	}
}

// placeInLanes keeps a version in its first parent's lane while nothing else has come after that
// parent, and otherwise gives it the top lane that is free from its parent on.
func (g *Graph) placeInLanes() {
	var inTime []int
	for i := g.Latest + 1; i < len(g.Versions); i++ {
		inTime = append(inTime, i)
	}
	slices.SortStableFunc(inTime, func(a, b int) int { return g.cells[a].column - g.cells[b].column })
	var last []int // the version that each lane under the own line ends with so far
	for _, i := range inTime {
		lane, from := -1, g.cells[i].column
		if parents := g.parents(i); len(parents) > 0 {
			lane, from = slices.Index(last, parents[0]), g.cells[parents[0]].column+1
		}
		if lane < 0 {
			lane = slices.IndexFunc(last, func(end int) bool { return g.cells[end].column < from })
		}
		if lane < 0 {
			lane, last = len(last), append(last, i)
		}
		last[lane], g.cells[i].lane = i, lane+1
	}
}
