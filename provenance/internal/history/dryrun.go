package history

import (
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/notes"
)

// pretend is the commit of a dry run. The history takes in what fill adds, and nothing is stored.
func (h *History) pretend(fill func(*Batch) error) error {
	return h.View(func(tx *bolt.Tx) error {
		b := &Batch{notes.Discarding(tx), h.store.Now().UTC().Truncate(time.Second), h, tx, h.log.DryWriter()}
		h.failure = fill(b)
		return h.failure
	})
}
