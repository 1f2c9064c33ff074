package provenance

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// Roots returns paths beneath which lies all that is tracked: wherever a tracked
// folder is or has been. It parses no version and checks no signature, and so
// tells at a fraction of a replay's cost that a path is not tracked.
func (l *Ledger) Roots(ctx context.Context) (roots []string, err error) {
	err = l.eachLeaf(ctx, func(_ Hash, text []byte) {
		if rest, ok := bytes.CutPrefix(text, []byte(folderTag)); ok {
			r := canon.Reader{Rest: string(rest)}
			r.Line("folder")
			roots = append(roots, r.EscapedLine("path"))
		} else if rest, ok := bytes.CutPrefix(text, []byte(attachTag)); ok {
			r := canon.Reader{Rest: string(rest)}
			r.Line("from")
			roots = append(roots, r.EscapedLine("to"))
		}
	})
	return roots, err
}

// RecordsNotIn counts the records of this ledger's log that another's lacks. It
// checks neither, so it also counts for a ledger that cannot be believed.
func (l *Ledger) RecordsNotIn(ctx context.Context, other *Ledger) (count int, err error) {
	held := map[Hash]bool{}
	if err := other.eachLeaf(ctx, func(hash Hash, _ []byte) { held[hash] = true }); err != nil {
		return 0, err
	}
	err = l.eachLeaf(ctx, func(hash Hash, _ []byte) {
		if !held[hash] {
			count++
		}
	})
	return count, err
}

// eachLeaf visits each stored leaf unchecked: its hash, and all that follows that.
func (l *Ledger) eachLeaf(ctx context.Context, visit func(hash Hash, text []byte)) (err error) {
	for next := numberKey(0); next != nil && err == nil; {
		err = l.config.DB.View(func(tx *bolt.Tx) error {
			bucket := tx.Bucket([]byte(leavesBucket))
			if bucket == nil {
				next = nil
				return nil
			}
			cursor := bucket.Cursor()
			key, value := cursor.Seek(next)
			for left := leavesPerView; key != nil && left > 0; left-- {
				var hash Hash
				text := value[copy(hash[:], value):]
				visit(hash, text)
				key, value = cursor.Next()
			}
			if key != nil && bytes.Compare(key, next) <= 0 { // or damage would lead round and round
				return broken(Forged, "the log's records are out of order")
			}
			next = bytes.Clone(key)
			return ctx.Err()
		})
	}
	return err
}
