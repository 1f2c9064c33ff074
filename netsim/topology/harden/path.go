package harden

import "slices"

// path is the way between two nodes through the forest. A link between them merges its blocks,
// and mends its cut vertices: the loss of each then leaves one piece less.
type path struct {
	blocks []int32
	cuts   []int32 // cuts[i] lies between blocks[i] and blocks[i+1]
}

// path returns the way from a to b, which is empty if they are in two parts. The next call writes over it.
func (f *forest) path(a, b int32) path {
	if f.nodes[a].root != f.nodes[b].root {
		return path{}
	}
	// Climb from whichever side is lower, until the two meet.
	blocks, fromB := f.scratch.blocks[:0], f.scratch.cuts[:0]
	for a != b {
		switch overA, overB := f.above(a), f.above(b); {
		case overA == overB:
			blocks, a = append(blocks, overA), b
		case f.level(overA) >= f.level(overB):
			blocks, a = append(blocks, overA), f.blocks[overA].head
		default:
			fromB, b = append(fromB, overB), f.blocks[overB].head
		}
	}
	slices.Reverse(fromB)
	blocks = append(blocks, fromB...)
	cuts := fromB[:0]
	for i := 1; i < len(blocks); i++ {
		lower := blocks[i]
		if f.level(blocks[i-1]) > f.level(lower) {
			lower = blocks[i-1]
		}
		cuts = append(cuts, f.blocks[lower].head)
	}
	f.scratch = path{blocks, cuts}
	return f.scratch
}

// level is greater for a block than for any above it.
func (f *forest) level(block int32) int32 {
	if block == none {
		return none
	}
	return f.nodes[f.blocks[block].head].place
}

// largestAfter is the largest piece that the loss of the path's i-th cut vertex leaves, once the path is closed.
func (f *forest) largestAfter(p path, i int) int32 {
	n, joined := &f.nodes[p.cuts[i]], int32(0)
	for _, b := range p.blocks[i : i+2] {
		if f.blocks[b].head == p.cuts[i] {
			joined += f.blocks[b].weight
		} else {
			joined += f.partSize(n) - n.weight
		}
	}
	return max(n.largest, joined)
}

// fall is how much closing the path lowers the exposure.
func (f *forest) fall(p path) (fall int64) {
	for i, cut := range p.cuts {
		fall += int64(f.largestAfter(p, i) - f.nodes[cut].largest)
	}
	return fall
}

// union returns the block that closing the path makes, and how many ends there are then.
func (f *forest) union(p path) (whole block, ends int) {
	whole.head, ends = f.blocks[p.blocks[0]].head, f.ends
	for _, i := range p.blocks {
		b := f.blocks[i]
		if f.nodes[b.head].place < f.nodes[whole.head].place {
			whole.head, whole.weight = b.head, 0
		}
		if b.head == whole.head {
			whole.weight += b.weight
		}
		whole.cuts += b.cuts
		ends -= b.ends()
	}
	for _, cut := range p.cuts {
		whole.cuts-- // two blocks have counted it
		if f.nodes[cut].pieces == 2 {
			whole.cuts--
		}
	}
	return whole, ends + whole.ends()
}

// lowersBound reports whether closing the path is a step of a plan with the fewest links.
func (f *forest) lowersBound(p path) bool {
	if len(p.cuts) == 0 {
		return false
	}
	most, worst := f.mostPieces(), f.withPieces[f.mostPieces()]
	for _, cut := range p.cuts {
		if int(f.nodes[cut].pieces) == most {
			worst--
		}
	}
	if worst == 0 {
		most--
	}
	_, ends := f.union(p)
	return f.boundAt(most, ends) < f.bound()
}

// merge follows a link that closes the path.
func (f *forest) merge(p path) {
	if len(p.cuts) == 0 {
		return
	}
	whole, ends := f.union(p)
	f.ends, f.exposure = ends, f.exposure-f.fall(p)
	for i, cut := range p.cuts {
		n := &f.nodes[cut]
		n.largest = f.largestAfter(p, i)
		f.withPieces[n.pieces]--
		n.pieces--
		f.withPieces[n.pieces]++
		if n.pieces == 1 {
			f.cutVertices--
		}
	}
	if most := f.mostPieces(); f.withPieces[most] == 0 {
		f.withPieces = f.withPieces[:most]
	}
	for _, i := range p.blocks {
		if b := f.blocks[i]; b.head != whole.head {
			f.nodes[b.head].weight -= b.weight
		}
		f.merged.unite(i, p.blocks[0])
	}
	f.blocks[p.blocks[0]] = whole
}
