package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"
)

func put(db *DB, bucket, key, value string) error {
	return db.Update(func(tx *bolt.Tx) error {
		b, err := tx.CreateBucketIfNotExists([]byte(bucket))
		if err != nil {
			return err
		}
		return b.Put([]byte(key), []byte(value))
	})
}

func TestWritersThatShareAFileLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "test.db")
	var writers errgroup.Group
	for w := range 40 {
		writers.Go(func() error { return put(At(path), "b", strconv.Itoa(w), "v") })
	}
	if err := writers.Wait(); err != nil {
		t.Fatal(err)
	}
	keys := 0
	err := At(path).View(func(tx *bolt.Tx) error {
		keys = tx.Bucket([]byte("b")).Stats().KeyN
		return nil
	})
	if err != nil || keys != 40 {
		t.Errorf("%d keys, %v; want 40", keys, err)
	}
}

func TestAFileThatCannotBeUsedIsRefusedUntouched(t *testing.T) {
	page := os.Getpagesize()
	for name, c := range map[string]struct {
		format string
		spoil  func([]byte) []byte
		want   error
	}{
		"newer":     {"3", bytes.Clone, ErrNewer},
		"no format": {"x", bytes.Clone, ErrDamaged},
		"empty":     {"2", func([]byte) []byte { return nil }, ErrDamaged},
		"text":      {"2", func([]byte) []byte { return bytes.Repeat([]byte("text"), page) }, ErrDamaged},
		"cut short": {"2", func(b []byte) []byte { return b[:3*page] }, ErrDamaged},
		"zeroed":    {"2", func(b []byte) []byte { clear(b[2*page:]); return b }, ErrDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			db := At(filepath.Join(t.TempDir(), "test.db"))
			if err := errors.Join(put(db, "b", "k", fmt.Sprintf("%100000d", 1)), put(db, metaBucket, formatKey, c.format)); err != nil {
				t.Fatal(err)
			}
			whole, _ := os.ReadFile(db.path)
			spoilt := c.spoil(whole)
			if err := os.WriteFile(db.path, spoilt, 0o600); err != nil {
				t.Fatal(err)
			}
			// The second write would hang if the first had leaked its lock.
			for _, err := range []error{put(db, "b", "k", "v"), db.View(func(*bolt.Tx) error { return nil }), put(db, "b", "k", "v")} {
				if !errors.Is(err, c.want) {
					t.Errorf("got %v, want %v", err, c.want)
				}
			}
			if after, _ := os.ReadFile(db.path); !bytes.Equal(after, spoilt) {
				t.Error("the file was changed")
			}
		})
	}
}
