// Package notes keeps what helps to judge a file and is not signed: the time and inode that it had when it was
// last intact, when that was checked, and the fingerprints of its lines. Start at [In].
//
// Each note has a checksum, and one that fails it is absent. No note can make a file pass, and
// the lack of one only makes the ledger more careful.
package notes

import (
	"bytes"
	"encoding/binary"
	"errors"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// The buckets. An object's number is the position of its first version.
const (
	FilesBucket  = "dna.files"   // by object: a content tag, and the fields of a File
	checksBucket = "dna.checked" // by the position of a version: a Check
	sumsBucket   = "dna.sums"    // by object: the checksum of its lines
	linesBucket  = "dna.lines"   // object: a content tag, then change.Lines
)

const (
	tagSize   = 8
	fileSize  = tagSize + 5*8 + 2
	checkSize = 2 * 8
)

// linesBudget bounds the line fingerprints of a ledger. Past it, texts are judged whole.
const linesBudget = 1 << 30

// contentTag ties notes or fingerprints to the content they were taken from,
// since another recorder may replace them at any time.
func contentTag(v *record.Version) []byte { return v.Hash[:tagSize:tagSize] }

// A Store reads and writes notes within one transaction.
type Store struct {
	tx                  *bolt.Tx
	files, checks, sums *slots
	copies              *slots
	settled             bool // a Settled has been put
	format1             bool // the notes are as format 1 stored them
	discard             bool // what is put is not kept
}

// In returns the notes of a transaction. What is put in them is stored by [Store.Flush].
func In(tx *bolt.Tx) *Store {
	return &Store{
		tx: tx, files: newSlots(tx, FilesBucket, fileSize), checks: newSlots(tx, checksBucket, checkSize),
		copies: newSlots(tx, copiesBucket, copySize),
		sums:   newSlots(tx, sumsBucket, bucket.SumSize), format1: isFormat1(tx),
	}
}

// Discarding returns the notes of a transaction that only reads. They must not be flushed.
func Discarding(tx *bolt.Tx) *Store {
	s := In(tx)
	s.discard = true
	return s
}

func number(value []byte, i int) int64 { return int64(binary.BigEndian.Uint64(value[8*i:])) }

func appendNumbers(value []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		value = binary.BigEndian.AppendUint64(value, uint64(n))
	}
	return value
}

// File returns the notes on v's file. superseded says that they are about other content, which has been signed since.
func (s *Store) File(v *record.Version) (n File, superseded bool) {
	value := s.files.get(v.Origin)
	if s.format1 {
		value = s.format1File(v.Origin)
	}
	if value == nil {
		return n, false
	}
	n.Exempt = record.ReasonSet(value[fileSize-1]) // it belongs to the object, whatever its content
	value, same := bytes.CutPrefix(value, contentTag(v))
	if same {
		n.Stamp = Stamp{number(value, 0), number(value, 1)}
		n.Inode = scan.Inode{Number: uint64(number(value, 2)), Changed: number(value, 3)}
		n.Copied, n.Format = number(value, 4), scan.Format(value[5*8])
	}
	return n, !same
}

// PutFile replaces the notes on v's object.
func (s *Store) PutFile(v *record.Version, n File) {
	s.migrate()
	value := append(make([]byte, 0, fileSize), contentTag(v)...)
	value = appendNumbers(value, n.Modified, n.Read, int64(n.Inode.Number), n.Inode.Changed, n.Copied)
	s.files.set(v.Origin, append(value, byte(n.Format), byte(n.Exempt)))
}

// A Check says when a version was last found intact, and which modification time its file then
// had, in Unix nanoseconds. The zero check is none. It may put off a reading, but never counts as one.
type Check struct{ At, Modified int64 }

// Check returns the last check of a version.
func (s *Store) Check(v *record.Version) Check {
	value := s.checks.get(v.Position)
	if s.format1 {
		value = s.format1Check(v.Position)
	}
	if value == nil {
		return Check{}
	}
	return Check{number(value, 0), number(value, 1)}
}

// PutCheck replaces the last check of a version.
func (s *Store) PutCheck(v *record.Version, c Check) {
	s.migrate()
	s.checks.set(v.Position, appendNumbers(make([]byte, 0, checkSize), c.At, c.Modified))
}

func sumOf(object int64, lines []byte) []byte {
	return binary.BigEndian.AppendUint32(nil, bucket.Sum(object, lines))
}

// Lines returns the fingerprints of v's content, or nil if they are not kept.
func (s *Store) Lines(v *record.Version) change.Lines {
	value := bucket.Get(s.tx, linesBucket, v.Origin)
	lines, same := bytes.CutPrefix(value, contentTag(v))
	if !same || len(lines)%8 != 1 || !s.format1 && !bytes.Equal(s.sums.get(v.Origin), sumOf(v.Origin, value)) {
		return nil
	}
	return bytes.Clone(lines)
}

// PutLines replaces the fingerprints of v's object. The bucket's sequence number counts the bytes that it holds.
func (s *Store) PutLines(v *record.Version, lines change.Lines) error {
	if s.discard {
		return nil
	}
	s.migrate()
	stored, err := bucket.Open(s.tx, linesBucket)
	if err != nil {
		return err
	}
	key, used := bucket.Key(v.Origin), stored.Sequence()
	used -= min(used, uint64(len(stored.Get(key))))
	value := append(contentTag(v), lines...)
	if lines == nil || used+uint64(len(value)) > linesBudget {
		err = stored.Delete(key)
	} else {
		used += uint64(len(value))
		s.sums.set(v.Origin, sumOf(v.Origin, value))
		err = stored.Put(key, value)
	}
	return errors.Join(err, stored.SetSequence(used))
}

// Changed reports whether Flush has something to store.
func (s *Store) Changed() bool {
	return s.settled || len(s.files.changed)+len(s.checks.changed)+len(s.sums.changed)+len(s.copies.changed) > 0
}

// Flush stores what has been put, and leaves the notes in the present format.
func (s *Store) Flush() error {
	s.migrate()
	return errors.Join(s.files.flush(), s.checks.flush(), s.sums.flush(), s.copies.flush(), dropFormat1(s.tx))
}

// Damaged reads every note, and counts those that fail their checksum.
func (s *Store) Damaged() int {
	count := s.files.damaged() + s.checks.damaged() + s.sums.damaged() + s.copies.damaged() + s.damagedSettled()
	if !s.format1 {
		eachValue(s.tx, linesBucket, func(object int64, lines []byte) {
			if !bytes.Equal(s.sums.get(object), sumOf(object, lines)) {
				count++
			}
		})
	}
	return count
}

// eachValue gives the number 0 for a key that is none.
func eachValue(tx *bolt.Tx, name string, visit func(n int64, value []byte)) {
	if stored := tx.Bucket([]byte(name)); stored != nil {
		_ = stored.ForEach(func(key, value []byte) error {
			if len(key) == 8 && number(key, 0) >= 0 {
				visit(number(key, 0), value)
			} else {
				visit(0, value)
			}
			return nil
		})
	}
}
