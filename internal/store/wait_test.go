package store

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func TestALongWaitIsAnnouncedAndCanBeCancelled(t *testing.T) {
	for name, hold := range map[string]func(*DB) (release func(), err error){
		"by us": (*DB).Hold,
		"by another program": func(db *DB) (func(), error) {
			file, err := bolt.Open(db.path, 0o600, nil)
			return func() { _ = file.Close() }, err
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db := At(filepath.Join(t.TempDir(), "test.db"))
			if err := put(db, "b", "k", "v"); err != nil {
				t.Fatal(err)
			}
			release, err := hold(db)
			if err != nil {
				t.Fatal(err)
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var told []bool
			err = put(db.WithWait(Wait{Context: ctx, Notify: func(waiting bool) {
				told = append(told, waiting)
				cancel()
			}}), "b", "k", "w")
			if !errors.Is(err, context.Canceled) || !slices.Equal(told, []bool{true, false}) {
				t.Errorf("got %v, and was told %v", err, told)
			}
			release()
			if err := put(db, "b", "k", "x"); err != nil { // it would hang on a lock that the wait had kept
				t.Error(err)
			}
		})
	}
}
