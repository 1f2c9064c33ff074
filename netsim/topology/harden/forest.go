package harden

import (
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// forest is a network's blocks and cut vertices: a tree for each part, in which nodes and blocks take turns.
// A new link within a part merges the blocks on the path between its ends, and the forest follows that
// without another search. Its counts are always those of the network with the links so far.
//
// A tree's root is the node whose loss strands most, so what hangs below a node is what its loss strands.
type forest struct {
	nodes  []forestNode
	blocks []block
	merged sets    // of blocks; only the one that stands for a set is up to date
	order  []int32 // the nodes, each after all that are above it

	parts, ends, cutVertices int
	exposure                 int64
	withPieces               []int // how many nodes leave their part in so many pieces; the last count is not 0

	scratch path
}

type forestNode struct {
	place   int32 // in the order
	root    int32
	above   int32 // the block that it hangs from, or none for a root
	within  int32 // any block that it is in, or none for a lone node
	weight  int32 // itself and the nodes that hang from it
	pieces  int32 // that its loss leaves of its part, one for each block that it is in
	largest int32 // the nodes of the largest piece
}

type block struct {
	head   int32 // the node that it hangs from, which is one of its own
	weight int32 // its other nodes, and those that hang from them
	cuts   int32 // its cut vertices
}

const none = -1

func newForest(g *topology.Graph) *forest {
	f := &forest{nodes: make([]forestNode, g.Len()), order: make([]int32, g.Len()), withPieces: []int{0}}
	for place, v := range metrics.DepthFirst(g, centres(g)...) {
		f.order[place] = v.Node
		n := forestNode{place: int32(place), root: v.Node, above: none, weight: 1}
		switch {
		case v.Parent == metrics.NoParent:
			f.parts++
		case v.HangsByNode:
			head := &f.nodes[v.Parent]
			n.root, n.above, n.pieces = head.root, int32(len(f.blocks)), 1
			f.blocks = append(f.blocks, block{head: v.Parent, weight: v.Size})
			head.within, head.pieces = n.above, head.pieces+1
			head.weight, head.largest = head.weight+v.Size, max(head.largest, v.Size)
		default:
			n.root, n.above, n.pieces = f.nodes[v.Parent].root, f.nodes[v.Parent].above, 1
		}
		n.within = n.above
		f.nodes[v.Node] = n
	}
	f.merged = newSets(len(f.blocks))
	f.count()
	return f
}

// centres returns, of each part, the node whose loss strands most.
func centres(g *topology.Graph) (nodes []int32) {
	cutOff := metrics.CutOff(g)
	for part := range g.Parts() {
		centre := part.Nodes[0]
		for _, i := range part.Nodes {
			if cutOff[i] > cutOff[centre] {
				centre = i
			}
		}
		nodes = append(nodes, centre)
	}
	return nodes
}

// count works out the figures that a merge then keeps up to date.
func (f *forest) count() {
	for i := range f.nodes {
		n := &f.nodes[i]
		n.largest = max(n.largest, f.partSize(n)-n.weight)
		f.exposure += int64(f.partSize(n) - 1 - n.largest)
		for len(f.withPieces) <= int(n.pieces) {
			f.withPieces = append(f.withPieces, 0)
		}
		f.withPieces[n.pieces]++
		if n.pieces > 1 {
			f.cutVertices++
			if n.above != none {
				f.blocks[n.above].cuts++
			}
		}
	}
	f.ends = 2 * f.withPieces[0]
	for i := range f.blocks {
		b := &f.blocks[i]
		if f.nodes[b.head].pieces > 1 {
			b.cuts++
		}
		f.ends += b.ends()
	}
}

// ends is how many ends the block counts as.
func (b block) ends() int { return int(max(0, 2-b.cuts)) }

func (f *forest) partSize(n *forestNode) int32 { return f.nodes[n.root].weight }

// above returns the block that a node hangs from, or none.
func (f *forest) above(node int32) int32 {
	if f.nodes[node].above == none {
		return none
	}
	return f.merged.find(f.nodes[node].above)
}

// shareBlock reports whether a link between two nodes of one part would mend nothing.
func (f *forest) shareBlock(a, b int32) bool {
	overA, overB := f.above(a), f.above(b)
	return overA != none && (overA == overB || f.blocks[overA].head == b) || overB != none && f.blocks[overB].head == a
}

func (f *forest) weakness() Weakness {
	return Weakness{Exposure: f.exposure, CutVertices: f.cutVertices, Parts: f.parts}
}

// mostPieces is the most that one node's loss leaves of its part.
func (f *forest) mostPieces() int { return len(f.withPieces) - 1 }

// bound is Eswaran and Tarjan's.
func (f *forest) bound() int {
	if len(f.nodes) <= 2 { // too few for a cycle
		return max(0, f.parts-1)
	}
	return f.boundAt(f.mostPieces(), f.ends)
}

func (f *forest) boundAt(mostPieces, ends int) int {
	if f.parts == 1 && mostPieces == 1 {
		return 0
	}
	c := f.parts - 1 + mostPieces
	return max(c-1, (ends+1)/2)
}
