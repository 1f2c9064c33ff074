package history

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// A Salvage calls found with each entry that can still be read of a database. The bytes stay as they are.
type Salvage func(found func(bucket string, key, value []byte)) error

// Rebuild fills an empty store from what is left of an old one, whose database is read only through salvage.
// It needs no private key.
func Rebuild(ctx context.Context, fresh, old Store, salvage Salvage) error {
	var leaves signedlog.Remains
	noted, holds1 := notes.Remains{}, map[string][]byte{}
	err := salvage(func(name string, key, value []byte) {
		leaves.AddEntry(name, key, value)
		noted.AddEntry(name, key, value)
		if name == holdsBucket1 && len(key) > 0 {
			holds1[string(key)] = value
		}
	})
	if err != nil {
		return err
	}
	if err := leaves.AddJournal(old.Journal); err != nil {
		return err
	}
	log, err := leaves.Recover(old.Keys)
	if err != nil {
		return err
	}
	err = fresh.DB.Update(func(tx *bolt.Tx) error {
		return errors.Join(log.Store(tx, fresh.Keys.Store), noted.Store(tx), putFormat1Holds(tx, holds1))
	})
	if err != nil {
		return err
	}
	h, err := Load(ctx, fresh, Scope{All: true})
	if broken, ok := errors.AsType[*problem.BrokenError](err); ok {
		return fmt.Errorf("%w (%s)", signedlog.ErrLost, broken.Detail)
	}
	if err != nil {
		return err
	}
	// The commit derives the index, the tiles' hashes and the journal.
	if err := h.commit(h.clearStaleNotes, true); err != nil {
		return err
	}
	return h.KeepHead()
}

func putFormat1Holds(tx *bolt.Tx, holds map[string][]byte) error {
	for _, key := range slices.Sorted(maps.Keys(holds)) {
		stored, err := bucket.Open(tx, holdsBucket1)
		if err != nil {
			return err
		}
		if err := stored.Put([]byte(key), holds[key]); err != nil {
			return err
		}
	}
	return nil
}

// clearStaleNotes is for a database that was behind the journal. Its notes on older
// content would be taken for another command's on newer content, and never be replaced.
func (h *History) clearStaleNotes(b *Batch) error {
	for position, v := range h.at {
		if v == nil || h.index.Class(int64(position)) != index.File || h.index.Successor(int64(position)) != 0 {
			continue
		}
		if noted, superseded := b.Notes.File(v); superseded {
			b.Notes.PutFile(v, noted)
		}
	}
	return nil
}
