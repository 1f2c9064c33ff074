package harden

// An end is the nodes of a block with at most one cut vertex, but for that one; or a lone node.
type end []int32

// inEnd reports whether a node belongs to an end.
func (f *forest) inEnd(node int32) bool {
	n := f.nodes[node]
	return n.pieces == 0 || n.pieces == 1 && f.blocks[f.merged.find(n.within)].cuts <= 1
}

// listEnds returns the ends in depth-first order, in which those beyond any one cut vertex stand together.
func (f *forest) listEnds() (ends []end) {
	listed := make([]int, len(f.blocks)) // a block's place in ends, from 1
	for _, node := range f.depthFirst() {
		if !f.inEnd(node) {
			continue
		}
		if f.nodes[node].pieces == 0 {
			ends = append(ends, end{node})
			continue
		}
		b := f.merged.find(f.nodes[node].within)
		if listed[b] == 0 {
			ends = append(ends, nil)
			listed[b] = len(ends)
		}
		ends[listed[b]-1] = append(ends[listed[b]-1], node)
	}
	return ends
}

// depthFirst orders the nodes as a search of the forest would now. The forest's own order is not that
// once blocks have merged. Each node and block sets aside as many places as it weighs, for what hangs from it.
func (f *forest) depthFirst() []int32 {
	order := make([]int32, len(f.nodes))
	nextUnderNode, nextUnderBlock := make([]int32, len(f.nodes)), make([]int32, len(f.blocks))
	for _, node := range f.order {
		place := f.nodes[node].place
		if i := f.above(node); i != none {
			if b := f.blocks[i]; nextUnderBlock[i] == 0 {
				nextUnderBlock[i] = nextUnderNode[b.head]
				nextUnderNode[b.head] += b.weight
			}
			place = nextUnderBlock[i]
			nextUnderBlock[i] += f.nodes[node].weight
		}
		order[place], nextUnderNode[node] = node, place+1
	}
	return order
}

// stakes returns, for each node, what mending all the cut vertices above it could take off the exposure.
// No link lowers the exposure by more than the stakes of its two ends.
func (f *forest) stakes() []int64 {
	stakes := make([]int64, len(f.nodes))
	for _, node := range f.order {
		i := f.above(node)
		if i == none {
			continue
		}
		b := f.blocks[i]
		head := &f.nodes[b.head]
		stakes[node] = stakes[b.head]
		// A root's largest piece is never stranded, so a path through the root gains only what its other side does.
		if rest := f.partSize(head) - 1 - b.weight; b.weight <= rest || head.above != none {
			stakes[node] += int64(min(b.weight, rest))
		}
	}
	return stakes
}
