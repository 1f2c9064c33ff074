package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/internal/files"
)

// Format is the version of the stored data that this program writes. It reads older ones as they are.
const Format = 2

// From format 2 on the version is stored twice, so that a flipped bit cannot pass for a newer one.
const (
	metaBucket     = "meta"
	formatKey      = "format"
	formatAgainKey = "format again"
)

func putFormat(tx *bolt.Tx) error {
	meta, err := tx.CreateBucketIfNotExists([]byte(metaBucket))
	if err != nil {
		return err
	}
	format := []byte(strconv.Itoa(Format))
	return errors.Join(meta.Put([]byte(formatKey), format), meta.Put([]byte(formatAgainKey), format))
}

func (db *DB) format(tx *bolt.Tx) (int, error) {
	if meta := tx.Bucket([]byte(metaBucket)); meta != nil {
		return db.parseFormat(meta.Get([]byte(formatKey)), meta.Get([]byte(formatAgainKey)))
	}
	return db.parseFormat(nil, nil)
}

func (db *DB) parseFormat(stored, again []byte) (int, error) {
	format, err := strconv.Atoi(string(stored))
	differ := again != nil && !bytes.Equal(stored, again)
	switch {
	case err != nil || format < 1:
		return 0, db.damaged("it has no format version")
	case format > Format && differ:
		return 0, fmt.Errorf("%w, or else %w (format %d)", db.damaged("it has two format versions"), ErrNewer, format)
	case format > Format:
		return 0, fmt.Errorf("%s: %w (format %d)", db.path, ErrNewer, format)
	case differ:
		return 0, db.damaged("it has two format versions")
	}
	return format, nil
}

// format1Path returns where the file is kept as it was before its migration from format 1.
func (db *DB) format1Path() string { return db.path + format1Ending }

// migrate ends the first transaction that writes to format 1. The file is still
// as it was, since bbolt writes nothing before the commit.
func (db *DB) migrate(tx *bolt.Tx, file io.ReaderAt) error {
	files.RemoveLeftovers(files.Host{}, filepath.Dir(db.path))
	options := files.SaveOptions{Overwrite: true, Private: true}
	err := files.Save(files.Host{}, db.format1Path(), options, func(w io.Writer) error {
		_, err := io.Copy(w, io.NewSectionReader(file, 0, tx.Size()))
		return err
	})
	if err != nil {
		return err
	}
	return putFormat(tx)
}
