package notes

import (
	"bytes"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// Format 1 had no checksums, and kept a File in two parts.
const (
	stampsBucket1  = "dna.stamps"  // object: a content tag, Modified and Read
	detailsBucket1 = "dna.details" // object: a content tag, and the other fields
	checksBucket1  = "dna.checks"  // runs of checksPerRun1

	stampSize1    = tagSize + 2*8
	detailsSize1  = fileSize - 2*8
	checksPerRun1 = 250
)

// isFormat1 is false if there are no notes to tell by. Every file that has fingerprints has a stamp.
func isFormat1(tx *bolt.Tx) bool { return bucket.Exists(tx, stampsBucket1) }

// format1File returns an object's notes in the present form, or nil.
func (s *Store) format1File(object int64) []byte {
	stamp, details := bucket.Get(s.tx, stampsBucket1, object), bucket.Get(s.tx, detailsBucket1, object)
	if len(stamp) != stampSize1 {
		return nil
	}
	value, tag := make([]byte, fileSize), stamp[:tagSize]
	copy(value, stamp)
	if len(details) == detailsSize1 {
		if value[fileSize-1] = details[detailsSize1-1]; bytes.HasPrefix(details, tag) {
			copy(value[stampSize1:], details[tagSize:])
		}
	}
	const format = fileSize - 2
	if value[format] == byte(scan.UnknownFormat) && bytes.HasPrefix(bucket.Get(s.tx, linesBucket, object), tag) {
		value[format] = byte(scan.TextFormat)
	}
	return value
}

func (s *Store) format1Check(position int64) []byte {
	run := bucket.Get(s.tx, checksBucket1, position/checksPerRun1)
	if len(run) != checksPerRun1*checkSize {
		return nil
	}
	return run[position%checksPerRun1*checkSize:][:checkSize]
}

// migrate gives the notes of format 1 their checksums, to be stored by Flush. Any other it leaves alone.
func (s *Store) migrate() {
	if !s.format1 || s.discard {
		return
	}
	eachValue(s.tx, stampsBucket1, func(object int64, _ []byte) {
		if value := s.format1File(object); value != nil {
			s.files.set(object, value)
		}
	})
	eachValue(s.tx, checksBucket1, func(run int64, checks []byte) {
		if len(checks) != checksPerRun1*checkSize || run > maxRun1 {
			return
		}
		position := run * checksPerRun1
		for check := range slices.Chunk(checks, checkSize) {
			s.checks.set(position, check)
			position++
		}
	})
	eachValue(s.tx, linesBucket, func(object int64, lines []byte) { s.sums.set(object, sumOf(object, lines)) })
	s.format1 = false
}

// maxRun1 keeps a damaged key clear of overflow.
const maxRun1 = 1 << 48

func dropFormat1(tx *bolt.Tx) error {
	return errors.Join(bucket.Drop(tx, stampsBucket1), bucket.Drop(tx, detailsBucket1), bucket.Drop(tx, checksBucket1))
}
