package provenance

import (
	"bytes"
	"encoding/binary"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// contentTag ties notes or fingerprints to the content they were taken from,
// since another recorder may replace them at any time.
func contentTag(v *Version) []byte { return v.Hash[:tagSize:tagSize] }

const (
	tagSize     = 8
	stampSize   = tagSize + 2*8     // modified, read
	detailsSize = tagSize + 3*8 + 2 // inode number, change time, copied; format, exempt
)

// A noteStore reads and writes the notes on files within one transaction. Any note may be absent.
type noteStore struct {
	tx      *bolt.Tx
	cursors [3]*bolt.Cursor // of stamps, details and lines; nil without that bucket
}

func notesIn(tx *bolt.Tx) *noteStore {
	s := &noteStore{tx: tx}
	for i, name := range []string{stampsBucket, detailsBucket, linesBucket} {
		if bucket := tx.Bucket([]byte(name)); bucket != nil {
			s.cursors[i] = bucket.Cursor()
		}
	}
	return s
}

func seek(cursor *bolt.Cursor, key []byte) []byte {
	if cursor == nil {
		return nil
	}
	if found, value := cursor.Seek(key); bytes.Equal(found, key) {
		return value
	}
	return nil
}

// load returns the notes on v's file. superseded says that they are about other
// content, which has been signed since.
func (s *noteStore) load(v *Version) (n fileNotes, superseded bool) {
	stamps, details, lines := s.cursors[0], s.cursors[1], s.cursors[2]
	key, tag := numberKey(v.origin), contentTag(v)
	number := func(value []byte, i int) int64 { return int64(binary.BigEndian.Uint64(value[tagSize+8*i:])) }
	if value := seek(stamps, key); len(value) == stampSize {
		if superseded = !bytes.HasPrefix(value, tag); !superseded {
			n.stamp = stamp{number(value, 0), number(value, 1)}
		}
	}
	if value := seek(details, key); len(value) == detailsSize {
		n.exempt = reasonSet(value[detailsSize-1]) // it belongs to the object, whatever its content
		if bytes.HasPrefix(value, tag) {
			n.inode, n.copied = inode{uint64(number(value, 0)), number(value, 1)}, number(value, 2)
			n.format = format(value[detailsSize-2])
		}
	}
	if n.format == unknownFormat && bytes.HasPrefix(seek(lines, key), tag) {
		n.format = textFormat
	}
	return n, superseded
}

// putNotes stores the parts of n that differ from old.
func (w *writer) putNotes(v *Version, n, old fileNotes) error {
	if n.stamp != old.stamp {
		if err := w.put(stampsBucket, v.origin, tagged(v, stampSize, n.modified, n.read)); err != nil {
			return err
		}
	}
	if old.stamp = n.stamp; n == old {
		return nil
	}
	value := tagged(v, detailsSize, int64(n.inode.number), n.inode.changed, n.copied)
	return w.put(detailsBucket, v.origin, append(value, byte(n.format), byte(n.exempt)))
}

func tagged(v *Version, size int, numbers ...int64) []byte {
	value := append(make([]byte, 0, size), contentTag(v)...)
	for _, number := range numbers {
		value = binary.BigEndian.AppendUint64(value, uint64(number))
	}
	return value
}

// A hold says that other content was found in the place of a version, and may not be
// signed. It lapses when the object gets its next version.
type hold struct {
	version *Version
	found   Hash
	reason  reason
	// lifted is set once the file has been restored, or if it never was held. The content that was found
	// is still refused, here and under any other name.
	lifted bool
}

func (w *writer) putHold(h hold) error {
	value := append(slices.Concat(h.version.Sum[:], h.found[:]), byte(h.reason), 0)
	if h.lifted {
		value[len(value)-1] = 1
	}
	return w.put(holdsBucket, h.version.origin, value)
}

// holds returns those that have not lapsed, by the version that should be there.
func (s *noteStore) holds(h *history) (map[*Version]hold, error) {
	holds := map[*Version]hold{}
	bucket := s.tx.Bucket([]byte(holdsBucket))
	if bucket == nil {
		return holds, nil
	}
	return holds, bucket.ForEach(func(_, value []byte) error {
		var sum Hash
		held := hold{reason: altered} // if the note names none
		value = value[copy(sum[:], value):]
		value = value[copy(held.found[:], value):]
		if len(value) == 2 && reason(value[0]).known() {
			held.reason, held.lifted = reason(value[0]), value[1] == 1
		}
		if held.version = h.versions[sum]; held.version != nil && held.version.foreign == nil {
			if n := h.node(held.version.Path); n.current() == held.version || n.removed() == held.version {
				holds[held.version] = held
			}
		}
		return nil
	})
}
