package draw

import (
	"hash/maphash"
	"math"
	"math/bits"
)

// backdrop draws the tints and the links. In a crowd they are most of a frame's work, and while
// an election plays they stay as they are, so their pixels are kept.
func (f *frame) backdrop() {
	const leastKept = 5000 // links; fewer are drawn as fast as the picture is copied
	draw := func() {
		f.tints()
		f.links()
	}
	if len(f.graph.Links) < leastKept {
		draw()
		return
	}
	f.canvas.Backdrop(f.fingerprint(), draw)
}

// fingerprint changes with anything that the backdrop depends on.
func (f *frame) fingerprint() uint64 {
	if f.seed == (maphash.Seed{}) {
		f.seed = maphash.MakeSeed()
	}
	type look struct {
		Style
		radius float64
	}
	sum := hash(maphash.Comparable(f.seed, look{f.Style, f.radius}), f.places)
	for i := range f.graph.Links {
		l := &f.graph.Links[i]
		pen := uint64(l.Colour)<<4 | bit(l.Bowed)<<3 | bit(l.Directed)<<2 | bit(l.Dashed)<<1 | bit(l.Bold)
		sum = hash(sum, uint64(l.From)<<38|uint64(l.To)<<12|pen)
	}
	return sum
}

// hash adds a word to a sum. It is FxHash, which costs a fraction of maphash on words.
func hash(sum, word uint64) uint64 { return (bits.RotateLeft64(sum, 5) ^ word) * 0x517cc1b727220a95 }

// hashNode adds what the backdrop shows of a node at a place on the screen.
func hashNode(sum uint64, n *Node, at Point) uint64 {
	return hash(hash(sum, math.Float64bits(at.X)^uint64(n.Marks)<<8^uint64(n.Size)), math.Float64bits(at.Y))
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
