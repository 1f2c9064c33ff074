package notes

import (
	"bytes"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
)

// runBytes lets a run fill a page of the database.
const runBytes = 4000

// slots are numbered values of one size, each with its own checksum. They are stored in
// runs, so that noting 20,000 files takes a few hundred writes.
type slots struct {
	tx      *bolt.Tx
	bucket  string
	size    int64 // with the checksum
	read    map[int64][]byte
	changed map[int64][]byte
}

func newSlots(tx *bolt.Tx, name string, size int64) *slots {
	return &slots{tx, name, size + bucket.SumSize, map[int64][]byte{}, map[int64][]byte{}}
}

func (s *slots) perRun() int64 { return runBytes / s.size }

// slotsOf returns the slots of a stored run, or nil if it has the wrong length. It is sound unless it
// fails the checksum of the whole, which alone tells a slot that was zeroed from one never written.
// A run may have been stored without that checksum.
func (s *slots) slotsOf(number int64, stored []byte) (run []byte, sound bool) {
	switch int64(len(stored)) - s.perRun()*s.size {
	case 0:
		return stored, bytes.Count(stored, []byte{0}) < len(stored) // none is stored without a value
	case bucket.SumSize:
		return bucket.Unseal(number, stored)
	}
	return nil, false
}

// run returns nil for one that is absent or has the wrong length.
func (s *slots) run(number int64) []byte {
	run, known := s.read[number]
	if !known {
		run, _ = s.slotsOf(number, bucket.Get(s.tx, s.bucket, number))
		s.read[number] = run
	}
	return run
}

// get returns nil for a value that is absent or damaged.
func (s *slots) get(n int64) []byte {
	run := s.run(n / s.perRun())
	if run == nil {
		return nil
	}
	if value, sound := bucket.Unseal(n, run[n%s.perRun()*s.size:][:s.size]); sound {
		return value
	}
	return nil
}

func (s *slots) set(n int64, value []byte) {
	number := n / s.perRun()
	if s.changed[number] == nil {
		run := make([]byte, s.perRun()*s.size, s.perRun()*s.size+bucket.SumSize)
		copy(run, s.run(number))
		s.read[number], s.changed[number] = run, run
	}
	slot := s.changed[number][n%s.perRun()*s.size:][:0:s.size]
	bucket.Seal(n, append(slot, value...)) // in place
}

func (s *slots) flush() error {
	for _, number := range slices.Sorted(maps.Keys(s.changed)) {
		if err := bucket.Put(s.tx, s.bucket, number, bucket.Seal(number, s.changed[number])); err != nil {
			return err
		}
	}
	return nil
}

// damaged counts the values that were written and fail their checksum, and once each other run that is not sound.
func (s *slots) damaged() (count int) {
	never := make([]byte, s.size)
	eachValue(s.tx, s.bucket, func(number int64, stored []byte) {
		run, sound := s.slotsOf(number, stored)
		failed, n := 0, number*s.perRun()
		for slot := range slices.Chunk(run, int(s.size)) {
			if _, sound := bucket.Unseal(n, slot); !sound && !bytes.Equal(slot, never) {
				failed++
			}
			n++
		}
		if count += failed; failed == 0 && !sound {
			count++
		}
	})
	return count
}
