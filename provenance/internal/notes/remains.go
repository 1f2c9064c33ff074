package notes

import (
	"bytes"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
)

// Remains are the notes that can still be read of a damaged database, by bucket and number.
type Remains map[string]map[int64][]byte

// AddEntry takes an entry of the database if it is a note. The value must stay as it is.
func (r Remains) AddEntry(name string, key, value []byte) {
	buckets := []string{
		FilesBucket, checksBucket, sumsBucket, linesBucket, copiesBucket, stampsBucket1, detailsBucket1, checksBucket1,
	}
	if !slices.Contains(buckets, name) || len(key) != 8 || number(key, 0) < 0 {
		return
	}
	if r[name] == nil {
		r[name] = map[int64][]byte{}
	}
	r[name][number(key, 0)] = value
}

// Store writes those that are sound to a database that has none.
func (r Remains) Store(tx *bolt.Tx) error {
	s := In(tx)
	for _, slots := range []*slots{s.files, s.checks, s.sums, s.copies} {
		for run, values := range r[slots.bucket] {
			slots.setSound(run, values)
		}
	}
	if r[stampsBucket1] != nil && r[FilesBucket] == nil {
		for _, name := range []string{stampsBucket1, detailsBucket1, checksBucket1} {
			if _, err := putAll(tx, name, r[name]); err != nil {
				return err
			}
		}
		s.format1 = true
	} else {
		maps.DeleteFunc(r[linesBucket], func(object int64, lines []byte) bool {
			return !bytes.Equal(s.sums.get(object), sumOf(object, lines))
		})
	}
	used, err := putAll(tx, linesBucket, r[linesBucket])
	if err == nil && used > 0 {
		err = tx.Bucket([]byte(linesBucket)).SetSequence(used)
	}
	if err != nil {
		return err
	}
	return s.Flush()
}

func putAll(tx *bolt.Tx, name string, values map[int64][]byte) (size uint64, err error) {
	for _, n := range slices.Sorted(maps.Keys(values)) {
		if err := bucket.Put(tx, name, n, values[n]); err != nil {
			return 0, err
		}
		size += uint64(len(values[n]))
	}
	return size, nil
}

// setSound sets the values of a run that pass their checksums.
func (s *slots) setSound(run int64, values []byte) {
	if run > maxRun1 {
		return
	}
	values, _ = s.slotsOf(run, values)
	n := run * s.perRun()
	for slot := range slices.Chunk(values, int(s.size)) {
		if value, sound := bucket.Unseal(n, slot); sound {
			s.set(n, value)
		}
		n++
	}
}
