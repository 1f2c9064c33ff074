package provenance

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// leavesPerView bounds a transaction of a replay. Between two, writers get
// their turn and the pages that were read are unmapped.
const leavesPerView = 10_000

// replayUnder reads every leaf afresh, and checks it against heads signed by
// keys. The log only grows, so the last transaction's heads cover what the
// earlier ones read.
func (l *Ledger) replayUnder(ctx context.Context, keys keyring) (h *history, err error) {
	l.spare.Store(nil) // or two copies of the log would be in memory
	h = newHistory()
	for more := true; more && err == nil; {
		err = l.config.DB.View(func(tx *bolt.Tx) (err error) {
			if more, err = h.replayLeaves(ctx, tx, leavesPerView); more || err != nil {
				return err
			}
			return h.catchUp(ctx, tx, keys)
		})
	}
	return h, err
}

// replayLeaves takes in up to limit leaves that h has not seen, and reports
// whether more are left.
func (h *history) replayLeaves(ctx context.Context, tx *bolt.Tx, limit int) (more bool, err error) {
	bucket := tx.Bucket([]byte(leavesBucket))
	if bucket == nil {
		return false, nil
	}
	cursor := bucket.Cursor()
	key, value := cursor.Seek(numberKey(h.leaves))
	for ; key != nil && limit > 0; key, value = cursor.Next() {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		if !bytes.Equal(key, numberKey(h.leaves)) {
			return false, broken(Forged, fmt.Sprintf("record %d of the log is gone", h.leaves))
		}
		if err := h.replayLeaf(value); err != nil {
			return false, err
		}
		limit--
	}
	return key != nil, nil
}

// roomFor doubles a full slice. append grows a long one by a quarter, and so
// leaves four times its size behind as garbage.
func roomFor[E any](s []E, n int) []E {
	if len(s)+n <= cap(s) {
		return s
	}
	return slices.Grow(s, len(s)+n)
}
