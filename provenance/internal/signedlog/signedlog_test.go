package signedlog

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"strconv"
	"testing"

	"golang.org/x/mod/sumdb/tlog"
)

// plainRoot is RFC 6962's definition.
func plainRoot(leaves []tlog.Hash) tlog.Hash {
	if len(leaves) == 1 {
		return leaves[0]
	}
	half := 1
	for 2*half < len(leaves) {
		half *= 2
	}
	left, right := plainRoot(leaves[:half]), plainRoot(leaves[half:])
	return sha256.Sum256(slices.Concat([]byte{1}, left[:], right[:]))
}

func TestTilesGiveThePlainRootAndProofs(t *testing.T) {
	tree := newTree("", 0)
	var leaves []tlog.Hash
	for i := range int64(5*tileSize + 3) {
		leaves = append(leaves, tlog.RecordHash(strconv.AppendInt(nil, i, 10)))
		if tree.add(leaves[i]); i%tileSize > 2 && i%tileSize < tileSize-2 {
			continue
		}
		root := plainRoot(leaves)
		path, err := tlog.ProveRecord(tree.size, i/3, tree)
		if err != nil || tree.root(tree.size) != root || tlog.CheckRecord(path, tree.size, root, i/3, leaves[i/3]) != nil {
			t.Fatalf("wrong with %d leaves", tree.size)
		}
	}
}

func FuzzDamageCostsOnlyTheFramesThatItTouches(f *testing.F) {
	f.Add([]byte(frameStart+"L"), []byte("value"))
	f.Add(make([]byte, 40), []byte{})
	f.Fuzz(func(t *testing.T, damage, value []byte) {
		last := Frame{IsHead: true, Number: 7, Value: value}
		found := false
		for frame := range Frames(slices.Concat(damage, last.appendTo(nil))) {
			found = frame.IsHead && frame.Number == 7 && bytes.Equal(frame.Value, value)
		}
		if !found {
			t.Error("the sound frame after the damage was lost")
		}
	})
}
