package signedlog

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/problem"
)

// The log's buckets.
const (
	HeadsBucket  = "dna.heads"  // the number of a tree: its latest signed head
	LeavesBucket = "dna.leaves" // a position: see [Leaf.Encode]
	tilesBucket  = "dna.tiles"  // the position of a full tile's first leaf: the tile's hash
)

const openingTag = "trustbench log 1\n"

// A Leaf is one signed text. Metadata is not signed itself: the text of a version holds its hash.
type Leaf struct {
	Hash           tlog.Hash
	Text, Metadata []byte
}

// Encode returns the leaf as it is stored: its hash, its text, an empty line and its metadata.
// The hash tells which leaf was damaged, where the signed head could only tell that one was.
func (l Leaf) Encode() []byte {
	return bytes.Join([][]byte{l.Hash[:], l.Text, {'\n'}, l.Metadata}, nil)
}

// DecodeLeaf reports whether the text still has its hash. The leaf shares the bytes of value.
func DecodeLeaf(value []byte) (l Leaf, intact bool) {
	value = value[copy(l.Hash[:], value):]
	end := bytes.LastIndex(value, []byte("\n\n"))
	if end < 0 {
		return l, false
	}
	l.Text, l.Metadata = value[:end+1], value[end+2:]
	return l, tlog.RecordHash(l.Text) == l.Hash
}

// A Reader reads leaves within one transaction, and is fastest in order.
type Reader struct {
	log    *Log
	cursor *bolt.Cursor // nil without the bucket
	next   int64        // the position that follows the cursor's, or 0
}

// Reader must not be used once the transaction has appended a leaf.
func (l *Log) Reader(tx *bolt.Tx) *Reader {
	r := &Reader{log: l}
	if leaves := tx.Bucket([]byte(LeavesBucket)); leaves != nil {
		r.cursor = leaves.Cursor()
	}
	return r
}

// stored returns the unchecked value at a position.
func (r *Reader) stored(position int64) (value []byte, err error) {
	var key []byte
	switch {
	case r.cursor == nil:
	case position > 0 && position == r.next:
		key, value = r.cursor.Next()
	default:
		key, value = r.cursor.Seek(bucket.Key(position))
	}
	if len(key) != 8 || int64(binary.BigEndian.Uint64(key)) != position || len(value) < tlog.HashSize {
		r.next = 0
		return nil, problem.Broken(problem.Forged, fmt.Sprintf("record %d of the log is gone", position))
	}
	r.next = position + 1
	return value, nil
}

// Leaf returns the leaf at a position, which is valid until the transaction ends. Its text is what
// was signed. If it is not, the leaf comes with the error all the same, so that it can be named.
func (r *Reader) Leaf(position int64) (Leaf, error) {
	t := r.log.treeAt(position)
	tile, err := r.tile(t, (position-t.first)/tileSize)
	if err != nil {
		return Leaf{}, err
	}
	value, err := r.stored(position)
	if err != nil {
		return Leaf{}, err
	}
	leaf, intact := DecodeLeaf(value)
	if !intact || leaf.Hash != tile.at(0, (position-t.first)%tileSize) {
		return leaf, problem.Broken(problem.Forged,
			fmt.Sprintf("record %d of the log was altered after it was signed", position))
	}
	return leaf, nil
}

// tile returns the hashes within a tile, once they add up to the one that was signed.
func (r *Reader) tile(t *tree, number int64) (*merkle, error) {
	if tile := t.tiles[number]; tile != nil {
		return tile, nil
	}
	tile, first := newTile(), t.first+number*tileSize
	for tile.size < tileSize {
		value, err := r.stored(first + tile.size)
		if err != nil {
			return nil, err
		}
		tile.add(tlog.Hash(value))
	}
	if tile.at(tileHeight, 0) != t.upper.at(0, number) {
		detail := fmt.Sprintf("one of the records %d to %d of the log is not what was signed", first, first+tileSize-1)
		return nil, problem.Broken(problem.Forged, detail)
	}
	t.tiles[number] = tile
	return tile, nil
}

// EachHash visits the hash that is stored with each leaf, and checks nothing. It takes a few transactions of view.
func EachHash(ctx context.Context, view func(func(*bolt.Tx) error) error, visit func(tlog.Hash)) (err error) {
	const leavesPerView = 10_000
	for next := bucket.Key(0); next != nil && err == nil; {
		err = view(func(tx *bolt.Tx) error {
			leaves := tx.Bucket([]byte(LeavesBucket))
			if leaves == nil {
				next = nil
				return nil
			}
			cursor := leaves.Cursor()
			key, value := cursor.Seek(next)
			for left := leavesPerView; key != nil && left > 0; left-- {
				var hash tlog.Hash
				copy(hash[:], value)
				visit(hash)
				key, value = cursor.Next()
			}
			if key != nil && bytes.Compare(key, next) <= 0 { // or damage would lead round and round
				return problem.Broken(problem.Forged, "the log's records are out of order")
			}
			next = bytes.Clone(key)
			return ctx.Err()
		})
	}
	return err
}
