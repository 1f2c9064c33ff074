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
	sum := maphash.Comparable(f.seed, look{f.Style, f.radius})
	// This is FxHash, which costs a fraction of maphash on words.
	add := func(word uint64) { sum = (bits.RotateLeft64(sum, 5) ^ word) * 0x517cc1b727220a95 }
	for i, at := range f.at {
		add(math.Float64bits(at.X) ^ uint64(f.graph.Nodes[i].Marks)<<8 ^ uint64(f.graph.Nodes[i].Size))
		add(math.Float64bits(at.Y))
	}
	for _, l := range f.graph.Links {
		pen := uint64(l.Colour)<<4 | bit(l.Bowed)<<3 | bit(l.Directed)<<2 | bit(l.Dashed)<<1 | bit(l.Bold)
		add(uint64(l.From)<<38 | uint64(l.To)<<12 | pen)
	}
	return sum
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
