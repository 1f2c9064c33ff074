package signedlog

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/problem"
)

// noHeadYet stands in the head file until the first head is kept, so that a crash cannot leave it missing.
const noHeadYet = "no head has been kept yet\n"

func (k Keyring) reserveHead() error {
	_, err := k.Store.ReadFile(HeadFile)
	if errors.Is(err, fs.ErrNotExist) {
		return k.Store.WriteFile(HeadFile, []byte(noHeadYet))
	}
	return err
}

// CheckSigners returns an error unless the signers file lists every key that has signed.
func (l *Log) CheckSigners() error {
	listed, err := l.keys.listed()
	if err == nil && slices.ContainsFunc(l.trees, func(t *tree) bool { return !slices.Contains(listed, t.key) }) {
		return &DamagedFileError{Name: SignersFile}
	}
	return err
}

// CheckHeadFile returns an error if the head file is gone. Its content was checked by [Log.Refresh].
func (l *Log) CheckHeadFile() error {
	_, err := l.keys.Store.ReadFile(HeadFile)
	if errors.Is(err, fs.ErrNotExist) {
		return &DamagedFileError{Name: HeadFile, Missing: true}
	}
	return err
}

// CheckJournal reads all of the journal, which must hold each leaf and head of a log that was just refreshed.
func (l *Log) CheckJournal(tx *bolt.Tx) error {
	m, err := loadMark(tx)
	if err != nil {
		return err
	}
	if m.Leaves != l.Size() {
		return problem.Broken(problem.Forged, "the database has records that its note of the journal does not count")
	}
	content, err := os.ReadFile(string(l.journal))
	if err != nil {
		return err
	}
	var length, leaves int64
	r, heads := l.Reader(tx), map[int64][]byte{}
	for frame := range Frames(content[:min(m.Length, int64(len(content)))]) {
		length += int64(frame.Size())
		if frame.IsHead {
			heads[frame.Number] = frame.Value
			continue
		}
		if stored, err := r.stored(leaves); err != nil || frame.Number != leaves || !bytes.Equal(stored, frame.Value) {
			return l.journal.damaged()
		}
		leaves++
	}
	for i := range int64(len(l.trees)) {
		if !bytes.Equal(heads[i], bucket.Get(tx, HeadsBucket, i)) {
			return l.journal.damaged()
		}
	}
	if length != m.Length || leaves != m.Leaves {
		return l.journal.damaged()
	}
	return nil
}

// CheckAlone reads a journal that has no sound database to be compared with, and so cannot tell if its end is lost.
func (j Journal) CheckAlone() error {
	content, err := os.ReadFile(string(j))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	offset := 0
	for frame := range Frames(content) {
		if first, sound := parseFrame(content[offset:]); !sound || first.Size() != frame.Size() {
			return j.damaged()
		}
		offset += frame.Size()
	}
	return err
}

// HasJournal reports whether a database has ever written to one.
func HasJournal(tx *bolt.Tx) bool { return bucket.Exists(tx, markBucket) }
