package metrics

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// CutOff returns, for each node, how many others its loss would strand: those
// of its component that are then outside the largest piece. The count is
// positive exactly at the cut vertices.
func CutOff(g *topology.Graph) []int {
	// hanging is the subtrees that hang by one node: their nodes, and those of the largest.
	type hanging struct{ nodes, largest int32 }
	visits, below := DepthFirst(g), make([]hanging, g.Len())
	for _, v := range visits {
		if v.HangsByNode {
			h := &below[v.Parent]
			h.nodes, h.largest = h.nodes+v.Size, max(h.largest, v.Size)
		}
	}
	cutOff := make([]int, g.Len())
	var others int32
	for _, v := range visits {
		if v.Parent == NoParent {
			others = v.Size - 1
		}
		h := below[v.Node]
		cutOff[v.Node] = int(others - max(h.largest, others-h.nodes))
	}
	return cutOff
}

// Exposure returns the sum of [CutOff] over all nodes, and how many of them are cut vertices.
func Exposure(g *topology.Graph) (exposure int64, cutVertices int) {
	for _, stranded := range CutOff(g) {
		exposure += int64(stranded)
		cutVertices += min(stranded, 1)
	}
	return exposure, cutVertices
}

// Weakest returns the first node with the greatest [CutOff], and whether that is a cut vertex.
func Weakest(cutOff []int) (node int32, isCutVertex bool) {
	most := 0
	for i, stranded := range cutOff {
		if stranded > most {
			node, most = int32(i), stranded
		}
	}
	return node, most > 0
}

// Stranded returns the nodes that [CutOff] counts for one node.
func Stranded(g *topology.Graph, lost int32) (nodes []int32) {
	visits := DepthFirst(g, lost)
	var pieces [][]Visit // the root's subtrees
	for rest := visits[1:visits[0].Size]; len(rest) > 0; rest = rest[rest[0].Size:] {
		pieces = append(pieces, rest[:rest[0].Size])
	}
	if len(pieces) == 0 {
		return nil
	}
	slices.SortStableFunc(pieces, func(a, b []Visit) int { return len(b) - len(a) })
	for _, v := range slices.Concat(pieces[1:]...) {
		nodes = append(nodes, v.Node)
	}
	return nodes
}

// A CutLink is a link whose loss splits its component. Graph theory calls it a bridge,
// which in this lab is a node's role.
type CutLink struct {
	Near, Far int32 // Far is in the smaller piece
	CutOff    int   // the nodes of that piece
}

// CutLinks returns every [CutLink], the one that strands most nodes first.
func CutLinks(g *topology.Graph) (links []CutLink) {
	var component int32
	for _, v := range DepthFirst(g) {
		switch {
		case v.Parent == NoParent:
			component = v.Size
		case !v.HangsByLink:
		case v.Size <= component-v.Size:
			links = append(links, CutLink{Near: v.Parent, Far: v.Node, CutOff: int(v.Size)})
		default:
			links = append(links, CutLink{Near: v.Node, Far: v.Parent, CutOff: int(component - v.Size)})
		}
	}
	slices.SortFunc(links, func(a, b CutLink) int {
		return cmp.Or(b.CutOff-a.CutOff, cmp.Compare(a.Near, b.Near), cmp.Compare(a.Far, b.Far))
	})
	return links
}

// Stranded returns the nodes that l.CutOff counts.
func (l CutLink) Stranded(g *topology.Graph) (nodes []int32) {
	visits := DepthFirst(g, l.Near)
	far := slices.IndexFunc(visits, func(v Visit) bool { return v.Node == l.Far })
	for _, v := range visits[far:][:visits[far].Size] {
		nodes = append(nodes, v.Node)
	}
	return nodes
}
