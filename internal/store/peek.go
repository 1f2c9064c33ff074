package store

import (
	"errors"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// Peek is a database that reading does not make.
type Peek struct{ *DB }

// View is [DB.View]. Where there is no database yet it reads an empty one, for which bbolt needs a temporary file.
func (p Peek) View(fn func(*bolt.Tx) error) error {
	if p.Exists() {
		return p.DB.View(fn)
	}
	dir, err := os.MkdirTemp("", "trustbench-")
	if err != nil {
		return err
	}
	empty, err := bolt.Open(filepath.Join(dir, "empty.db"), 0o600, &bolt.Options{NoSync: true})
	if err == nil {
		err = errors.Join(empty.View(fn), empty.Close())
	}
	return errors.Join(err, os.RemoveAll(dir))
}
