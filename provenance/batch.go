package provenance

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// batchSize is about how many versions share a transaction and a signature.
const batchSize = 1000

// A batch is one writing transaction: leaves, and the head that covers them.
type batch struct {
	*writer
	ledger  *Ledger
	history *history
	now     time.Time
	key     *signingKey // nil until the first leaf
}

// commit runs fill with the database locked and h caught up with any other
// recorder. Everything that fill adds is stored, or nothing is.
func (l *Ledger) commit(ctx context.Context, h *history, fill func(*batch) error) error {
	untouched := errors.New("nothing to store") // spares the disk an empty commit
	err := l.config.DB.Update(func(tx *bolt.Tx) error {
		if err := h.catchUp(ctx, tx, l.keyring()); err != nil {
			return err
		}
		b := &batch{writer: newWriter(tx), ledger: l, history: h}
		b.now = l.config.Now().UTC().Truncate(time.Second)
		if err := fill(b); err != nil {
			return err
		}
		if len(b.buckets) == 0 {
			return untouched
		}
		return b.sign()
	})
	if errors.Is(err, untouched) {
		return nil
	}
	return err
}

// keepHead copies the last head to the key store. Holding the database keeps
// writers out meanwhile, so the copy never goes back in time.
func (l *Ledger) keepHead(ctx context.Context, h *history) error {
	keys := l.keyring()
	return l.config.DB.View(func(tx *bolt.Tx) error {
		if err := h.catchUp(ctx, tx, keys); err != nil || h.lastLog() == nil {
			return err
		}
		if kept, err := keys.read(headFile); err != nil || kept == h.lastLog().head {
			return err
		}
		return keys.store.WriteFile(headFile, []byte(h.lastLog().head))
	})
}

// finish ends a call that has committed, even a cancelled one. It hands h back
// for the next call, so the caller must not touch it again.
func (l *Ledger) finish(ctx context.Context, h *history) error {
	err := l.keepHead(context.WithoutCancel(ctx), h)
	if err == nil {
		l.spare.Store(h)
	}
	return err
}

// begin fetches the signing key, and opens its log if it has none.
func (b *batch) begin() error {
	if b.key != nil {
		return nil
	}
	key, err := b.ledger.keyring().signingKey()
	if err != nil {
		return err
	}
	b.key = &key
	h := b.history
	last := h.lastLog()
	if last != nil && last.key == key.public {
		return nil
	}
	if slices.ContainsFunc(h.logs, func(log *signedLog) bool { return log.key == key.public }) {
		return fmt.Errorf("%s holds a key that has been replaced: %w", keyFile, ErrKeyMissing)
	}
	h.logs = append(h.logs, newLog(key.public))
	return b.append(h.lastLog().openingLeaf(last), nil)
}

func (b *batch) append(text, metadata []byte) error {
	leaf := storedLeaf{tlog.RecordHash(text), text, metadata}
	position := b.history.leaves
	b.history.count(leaf)
	return b.put(leavesBucket, position, leaf.encode())
}

func (b *batch) sign() error {
	if b.key == nil {
		return nil
	}
	log := b.history.lastLog()
	if err := log.sign(b.key.signer); err != nil {
		return err
	}
	return b.put(headsBucket, int64(len(b.history.logs)-1), []byte(log.head))
}

func (b *batch) newID() (id ID, err error) {
	_, err = io.ReadFull(b.ledger.config.Rand, id[:])
	return id, err
}

// add completes a drafted version and appends it to the log as the version at
// a spot. A draft with no Object starts a new one.
func (b *batch) add(v *Version, at spot) (err error) {
	if err := b.begin(); err != nil {
		return err
	}
	if v.Object == (ID{}) {
		if v.Object, err = b.newID(); err != nil {
			return err
		}
	}
	if base := at.node.current(); base != nil {
		v.TrackedFolder, v.Name = base.TrackedFolder, base.Name
	} else {
		folder, err := b.trackedFolder(at)
		if err != nil {
			return err
		}
		v.TrackedFolder, v.Name = *folder.folder, at.node.nameIn(folder)
	}
	v.Time, v.Signer = b.now, b.history.lastLog().signer
	if v.Paper != nil {
		v.Paper.DNA = v.paperDNA()
	}
	metadata := v.MetadataText()
	record := v.appendRecord(make(canon.Text, 0, 512), sha256.Sum256(metadata))
	v.Sum = sha256.Sum256(record)
	if err := b.history.addVersion(v); err != nil {
		return err
	}
	return b.append(record, metadata)
}

// trackedFolder returns the tracked folder that a new object joins: the nearest
// one within the spot's home, or above it and recorded as a whole. If there is
// none, the home becomes one.
func (b *batch) trackedFolder(at spot) (*node, error) {
	within := true
	for n := at.node; n != nil; n = n.parent {
		if n.folder != nil && (within || n.isFolder()) {
			return n, nil
		}
		within = within && n != at.home
	}
	id, err := b.newID()
	if err != nil {
		return nil, err
	}
	b.history.addFolder(id, at.home)
	return at.home, b.append(folderLeaf(id, at.home.path), nil)
}
