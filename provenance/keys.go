package provenance

import (
	"cmp"
	"context"
	"errors"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// PublicKey returns the key that this ledger signs with, which is made on first use.
func (l *Ledger) PublicKey() (public PublicKey, err error) {
	if key, made := l.keyring().Current(); made { // which needs no right to write
		return key, nil
	}
	unwritten := errors.New("the database was only held")
	err = l.config.DB.Update(func(tx *bolt.Tx) error {
		own, err := l.keyring().Own()
		if err != nil {
			return err
		}
		if len(own) == 0 && bucket.Exists(tx, signedlog.HeadsBucket) {
			return ErrKeyMissing
		}
		key, err := l.keyring().SigningKey()
		public = key.Public
		return cmp.Or(err, unwritten)
	})
	if errors.Is(err, unwritten) {
		return public, nil
	}
	return "", err
}

// NewKey makes a new signing key and starts its log. Chains go on under the new
// key, and the old public key stays trusted.
func (l *Ledger) NewKey(ctx context.Context) (key PublicKey, err error) {
	err = l.change(ctx, history.Scope{}, func(h *history.History, b *history.Batch) error {
		if err := l.keyring().Replace(h.Log().Keys()); err != nil {
			return err
		}
		if err := b.Begin(); err != nil {
			return err
		}
		keys := h.Log().Keys()
		key = keys[len(keys)-1]
		return nil
	})
	return key, err
}
