package provenance

import (
	"bytes"
	"encoding/binary"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/change"
)

// The ledger's buckets. Every key is a big-endian number, so new entries go at
// the end. An object's number is the position of its first version.
const (
	headsBucket   = "dna.heads"   // log number: its latest signed head
	leavesBucket  = "dna.leaves"  // position over all logs: see storedLeaf
	stampsBucket  = "dna.stamps"  // object number: a contentTag, then a stamp
	detailsBucket = "dna.details" // object number: a contentTag, then the rest of the fileNotes
	linesBucket   = "dna.lines"   // object number: a contentTag, then change.Lines
	holdsBucket   = "dna.rot"     // object number: a hold
)

// linesBudget bounds the line fingerprints of a ledger. Past it, texts are judged whole.
const linesBudget = 1 << 30

func numberKey(n int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(n)) }

// get returns a value that is valid until the transaction ends, or nil.
func get(tx *bolt.Tx, bucket string, n int64) []byte {
	if b := tx.Bucket([]byte(bucket)); b != nil {
		return b.Get(numberKey(n))
	}
	return nil
}

// A writer fills the buckets of one transaction, and makes those that are absent.
type writer struct {
	tx      *bolt.Tx
	buckets map[string]*bolt.Bucket
}

func newWriter(tx *bolt.Tx) *writer { return &writer{tx, map[string]*bolt.Bucket{}} }

func (w *writer) bucket(name string) (*bolt.Bucket, error) {
	if bucket := w.buckets[name]; bucket != nil {
		return bucket, nil
	}
	bucket, err := w.tx.CreateBucketIfNotExists([]byte(name))
	if err != nil {
		return nil, err
	}
	bucket.FillPercent = 1 // keys arrive in order, so no page needs room to spare
	w.buckets[name] = bucket
	return bucket, nil
}

func (w *writer) put(name string, n int64, value []byte) error {
	bucket, err := w.bucket(name)
	if err != nil {
		return err
	}
	return bucket.Put(numberKey(n), value)
}

// A storedLeaf is the leaf's hash, its text, an empty line, and for a version
// its metadata text. The hash tells which leaf was damaged, where the signed
// head could only tell that one was.
type storedLeaf struct {
	hash           tlog.Hash
	text, metadata []byte
}

func (s storedLeaf) encode() []byte {
	return bytes.Join([][]byte{s.hash[:], s.text, {'\n'}, s.metadata}, nil)
}

// decodeLeaf reports whether the text still has its hash.
func decodeLeaf(value []byte) (s storedLeaf, intact bool) {
	value = value[copy(s.hash[:], value):]
	end := bytes.LastIndex(value, []byte("\n\n"))
	if end < 0 {
		return s, false
	}
	s.text, s.metadata = value[:end+1], value[end+2:]
	return s, tlog.RecordHash(s.text) == s.hash
}

// loadLines returns the fingerprints of v's content, or nil if they are not kept.
func loadLines(tx *bolt.Tx, v *Version) change.Lines {
	lines, ok := bytes.CutPrefix(get(tx, linesBucket, v.origin), contentTag(v))
	if !ok || len(lines)%8 != 1 {
		return nil
	}
	return bytes.Clone(lines)
}

// putLines replaces the fingerprints of v's object. The bucket's sequence
// number counts the bytes that it holds.
func (b *batch) putLines(v *Version, lines change.Lines) error {
	bucket, err := b.bucket(linesBucket)
	if err != nil {
		return err
	}
	key := numberKey(v.origin)
	used := bucket.Sequence()
	used -= min(used, uint64(len(bucket.Get(key))))
	value := append(contentTag(v), lines...)
	if lines == nil || used+uint64(len(value)) > linesBudget {
		err = bucket.Delete(key)
	} else {
		used += uint64(len(value))
		err = bucket.Put(key, value)
	}
	if err != nil {
		return err
	}
	return bucket.SetSequence(used)
}
