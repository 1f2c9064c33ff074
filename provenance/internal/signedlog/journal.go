package signedlog

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/problem"
)

// A Journal is the path of the file that holds a second copy of every leaf and head, as [Frame]s.
// It is only appended to, and needs no database to be read. With an empty path there is none.
//
// A batch reaches the journal before the database, which notes how far the journal then went. So one
// batch more is from a transaction that was cut short and never reported, and is written over.
type Journal string

// markBucket holds the one mark.
const markBucket = "dna.journal"

// A mark is how far the journal goes.
type mark struct {
	Leaves, Length int64
	Ending         [bucket.SumSize]byte // its last bytes, which tell it from another journal
}

func (j Journal) damaged() error { return &DamagedFileError{Name: filepath.Base(string(j))} }

// loadMark returns the zero mark for a database that has had no journal.
func loadMark(tx *bolt.Tx) (m mark, err error) {
	if !bucket.Exists(tx, markBucket) {
		return m, nil
	}
	value, sound := bucket.Unseal(0, bucket.Get(tx, markBucket, 0))
	if _, err := binary.Decode(value, binary.BigEndian, &m); err != nil || !sound {
		return m, problem.Broken(problem.Forged, "the database's note of its journal is damaged")
	}
	return m, nil
}

// check reads only the journal's end, to see that it belongs with a database of so many leaves.
func (j Journal) check(tx *bolt.Tx, leaves int64) error {
	if j == "" {
		return nil
	}
	m, err := loadMark(tx)
	if err != nil {
		return err
	}
	file, err := os.Open(string(j))
	switch {
	case errors.Is(err, fs.ErrNotExist) && m.Length == 0:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return &DamagedFileError{Name: filepath.Base(string(j)), Missing: true}
	case err != nil:
		return err
	}
	defer file.Close()
	if _, err := file.Seek(max(0, m.Length-bucket.SumSize), io.SeekStart); err != nil {
		return err
	}
	rest, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	if m.Length > 0 && !bytes.HasPrefix(rest, m.Ending[:]) {
		return j.damaged()
	}
	batches, beyond := 0, false
	for frame := range Frames(rest) {
		if beyond = beyond || !frame.IsHead && frame.Number >= leaves; beyond && frame.IsHead {
			batches++
		}
	}
	if batches > 1 {
		return rolledBack(filepath.Base(string(j)))
	}
	return nil
}

// extend appends the leaves that the journal lacks, each tree's followed by its head, and waits for the disk.
func (j Journal) extend(tx *bolt.Tx, l *Log) (err error) {
	if j == "" {
		return nil
	}
	m, err := loadMark(tx)
	if err != nil || m.Leaves == l.Size() {
		return err
	}
	if err := l.keys.reserveHead(); err != nil {
		return err
	}
	file, err := os.OpenFile(string(j), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if m.Length == 0 {
		defer files.SyncFolder(files.Host{}, filepath.Dir(string(j)))
	}
	if err := file.Truncate(m.Length); err != nil {
		return err
	}
	out := bufio.NewWriterSize(io.NewOffsetWriter(file, m.Length), 64<<10)
	if err := m.advance(out, l.Reader(tx)); err != nil {
		return err
	}
	if err := errors.Join(out.Flush(), file.Sync()); err != nil {
		return err
	}
	value, _ := binary.Append(nil, binary.BigEndian, m) // a mark has a fixed size
	return bucket.Put(tx, markBucket, 0, bucket.Seal(0, value))
}

// advance writes the frames that follow the mark, and moves it to the end of the log.
func (m *mark) advance(out *bufio.Writer, r *Reader) error {
	var encoded []byte
	write := func(f Frame) {
		encoded = f.appendTo(encoded[:0])
		_, _ = out.Write(encoded) // Flush reports a failure
		m.Length += int64(len(encoded))
		copy(m.Ending[:], encoded[len(encoded)-bucket.SumSize:])
	}
	for i, t := range r.log.trees {
		if m.Leaves >= t.first+t.size {
			continue
		}
		for ; m.Leaves < t.first+t.size; m.Leaves++ {
			value, err := r.stored(m.Leaves)
			if err != nil {
				return err
			}
			write(Frame{Number: m.Leaves, Value: value})
		}
		write(Frame{IsHead: true, Number: int64(i), Value: []byte(t.head)})
	}
	return nil
}
