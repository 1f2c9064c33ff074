package signedlog

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// A multiproof shows that many leaves are under one head. It is the hash of each largest subtree that holds
// none of them, from left to right. So a run of neighbours needs about as many hashes as one leaf does.

// Index returns the place of the proof's leaf in its signer's log.
func (p Proof) Index() int64 { return p.index }

// middle returns where RFC 6962 splits the leaves from lo to hi-1, which are at least two.
func middle(lo, hi int64) int64 { return lo + 1<<(bits.Len64(uint64(hi-lo-1))-1) }

// AppendMultiproof writes a head and the multiproof of the leaves at
// some indexes, which ascend. prove returns the proof of one of them.
func AppendMultiproof(text canon.Text, head Head, indexes []int64, prove func(index int64) Proof) canon.Text {
	text = head.AppendTo(text)
	var descend func(lo, hi int64, depth int, indexes []int64)
	descend = func(lo, hi int64, depth int, indexes []int64) {
		if int64(len(indexes)) == hi-lo {
			return
		}
		mid := middle(lo, hi)
		split, _ := slices.BinarySearch(indexes, mid)
		half := func(lo, hi int64, within []int64) {
			if len(within) > 0 {
				descend(lo, hi, depth+1, within)
				return
			}
			path := prove(indexes[0]).path // whose leaf is in the other half
			text = text.Base64Line("hash", path[len(path)-1-depth][:])
		}
		half(lo, mid, indexes[:split])
		half(mid, hi, indexes[split:])
	}
	descend(0, head.size, 0, indexes)
	return text
}

// A PlacedLeaf is the hash of a leaf that is said to be at an index.
type PlacedLeaf struct {
	index int64
	hash  tlog.Hash
}

// LeafAt places a leaf's text.
func LeafAt(index int64, text []byte) PlacedLeaf { return PlacedLeaf{index, tlog.RecordHash(text)} }

// A Multiproof is one that has been checked: the part of a signed tree that lies above its leaves.
type Multiproof struct {
	Head Head
	top  *subtree
}

// A subtree without halves is a leaf, or holds none of the proof's.
type subtree struct {
	hash        tlog.Hash
	left, right *subtree
}

// ReadMultiproof returns a multiproof whose head bears a good signature and covers the leaves. It sorts them.
func ReadMultiproof(r *canon.Reader, leaves []PlacedLeaf) (Multiproof, error) {
	text := r.Rest
	head := ReadHead(r)
	if !strings.HasPrefix(text, string(head.AppendTo(nil))) {
		return Multiproof{}, record.ErrMalformed
	}
	if err := head.CheckSignature(); err != nil {
		return Multiproof{}, err
	}
	slices.SortFunc(leaves, func(a, b PlacedLeaf) int { return cmp.Compare(a.index, b.index) })
	sound := head.size > 0 && head.size <= maxLogSize
	var build func(lo, hi int64) *subtree
	build = func(lo, hi int64) *subtree {
		switch {
		case !sound || len(leaves) == 0 || leaves[0].index >= hi:
			line := r.Line("hash")
			hash, _ := tlog.ParseHash(line)
			sound = sound && hash.String() == line // base64 has spare bits, which would let a changed byte pass
			return &subtree{hash: hash}
		case hi-lo == 1:
			leaf := leaves[0]
			leaves, sound = leaves[1:], leaf.index == lo
			return &subtree{hash: leaf.hash}
		}
		left := build(lo, middle(lo, hi))
		right := build(middle(lo, hi), hi)
		return &subtree{tlog.NodeHash(left.hash, right.hash), left, right}
	}
	top := build(0, head.size)
	if !sound || len(leaves) > 0 || top.hash != head.root {
		return Multiproof{}, errOtherRecords
	}
	return Multiproof{head, top}, nil
}

var errOtherRecords = errors.New("was signed over other records")

// Prove returns the proof of one of the leaves that were checked.
func (m Multiproof) Prove(index int64) Proof {
	p := Proof{Head: m.Head, index: index, path: make(tlog.RecordProof, 0, bits.Len64(uint64(m.Head.size)))}
	for at, lo, hi := m.top, int64(0), m.Head.size; hi-lo > 1; {
		if mid := middle(lo, hi); index < mid {
			p.path, at, hi = append(p.path, at.right.hash), at.left, mid
		} else {
			p.path, at, lo = append(p.path, at.left.hash), at.right, mid
		}
	}
	slices.Reverse(p.path)
	return p
}
