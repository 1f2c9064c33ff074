package history

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// A Batch is one writing transaction: leaves, the head that covers them, and notes.
type Batch struct {
	Notes *notes.Store
	Now   time.Time // in whole seconds, as it is signed

	history *History
	tx      *bolt.Tx
	log     *signedlog.Writer
}

// Commit runs fill with the database locked and the history caught up with any other recorder.
// Everything that fill adds is stored, or nothing is. The first to store something migrates format 1.
func (h *History) Commit(fill func(*Batch) error) error { return h.commit(fill, false) }

func (h *History) commit(fill func(*Batch) error, evenIfEmpty bool) error {
	if h.failure != nil {
		return h.failure
	}
	if h.store.DryRun {
		return h.pretend(fill)
	}
	empty := errors.New("nothing to store") // spares the disk an empty commit
	spoilt := false                         // whether a failure would leave the history ahead of the database
	err := h.store.DB.Update(func(tx *bolt.Tx) error {
		spoilt = true
		if err := h.catchUp(tx, math.MaxInt); err != nil {
			return err
		}
		b := &Batch{notes.In(tx), h.store.Now().UTC().Truncate(time.Second), h, tx, h.log.Writer(tx)}
		err := fill(b)
		if err == nil && !evenIfEmpty && !b.log.Begun() && !b.Notes.Changed() {
			err = empty
		}
		if err == nil && b.hasUnsigned() && h.log.CanGoOn() {
			err = b.Begin()
		}
		if err != nil {
			spoilt = b.log.Begun()
			return err
		}
		return b.seal()
	})
	if errors.Is(err, empty) {
		return nil
	}
	if spoilt {
		h.failure = err
	}
	return err
}

// hasUnsigned reports whether format 1 has left holds or trusted keys, which have no second copy until they are leaves.
func (b *Batch) hasUnsigned() bool {
	trusted, _ := b.history.unsignedTrust() // catchUp has read the signers
	return len(trusted) > 0 || bucket.Exists(b.tx, holdsBucket1)
}

// seal writes the journal last, since a failure cannot take that back.
func (b *Batch) seal() error {
	if err := errors.Join(b.Notes.Flush(), b.history.index.Flush(b.tx)); err != nil {
		return err
	}
	return b.log.Seal()
}

// KeepHead ends a call that has committed, by copying the last head to the key store.
func (h *History) KeepHead() error {
	if h.store.DryRun {
		return nil
	}
	return h.View(func(*bolt.Tx) error { return h.log.KeepHead() })
}

// Begin fetches the signing key, and opens its tree if it has none. Adding a leaf does so too.
func (b *Batch) Begin() error {
	if b.log.Begun() {
		return nil
	}
	opening, err := b.log.Begin()
	if err == nil && opening != nil {
		err = b.append(opening)
	}
	if err != nil || b.history.store.DryRun {
		return err
	}
	return errors.Join(b.signFormat1Holds(), b.signFormat1Trust())
}

// Signer is the fingerprint of the key that Begin has fetched.
func (b *Batch) Signer() record.ID { return b.history.log.Signer(b.history.log.Size()) }

// Append signs a leaf that is no version, and takes it in as a replay would.
func (b *Batch) Append(text []byte) error {
	if err := b.Begin(); err != nil {
		return err
	}
	return b.append(text)
}

func (b *Batch) append(text []byte) error {
	row, err := b.history.apply(signedlog.Leaf{Text: text}, b.nextPosition())
	if err != nil {
		return fmt.Errorf("a new record %w", err)
	}
	return b.store(row, text, nil)
}

// nextPosition makes room for a leaf.
func (b *Batch) nextPosition() int64 {
	h := b.history
	h.at = append(h.at, nil)
	h.next++
	return h.next - 1
}

func (b *Batch) store(row index.Row, text, metadata []byte) error {
	b.history.index.Append(row)
	return b.log.Append(text, metadata)
}

func (b *Batch) newID() (id record.ID, err error) {
	_, err = io.ReadFull(b.history.store.Keys.Rand, id[:])
	return id, err
}

// Add completes a drafted version and signs it as the one at a node. A draft with no Object starts a new
// one, in the nearest tracked folder within home, or above it and recorded whole; or else home becomes one.
func (b *Batch) Add(v *record.Version, at, home *Node) (err error) {
	if !b.history.selection.lists(filepath.Join(at.Path, "..")) {
		return fmt.Errorf("%s: its records were not read, so none can be added", at.Path)
	}
	if err := b.Begin(); err != nil {
		return err
	}
	if v.Object == (record.ID{}) {
		if v.Object, err = b.newID(); err != nil {
			return err
		}
	}
	if base := at.Current(); base != nil {
		v.TrackedFolder, v.Name = base.TrackedFolder, base.Name
	} else {
		folder, err := b.trackedFolder(at, home)
		if err != nil {
			return err
		}
		v.TrackedFolder, v.Name = *folder.Folder, at.NameIn(folder)
	}
	v.Time, v.Signer = b.Now, b.Signer()
	if v.Paper != nil {
		v.Paper.DNA = v.PaperDNA()
	}
	metadata := v.MetadataText()
	text := v.AppendRecord(b.history.scratch[:0], sha256.Sum256(metadata))
	b.history.scratch = text
	v.Sum = sha256.Sum256(text)
	row, err := b.history.addVersion(v, b.nextPosition())
	if err != nil {
		return err
	}
	return b.store(row, text, metadata)
}

func (b *Batch) trackedFolder(at, home *Node) (*Node, error) {
	within := true
	for n := at; n != nil; n = n.Parent {
		if n.Folder != nil && (within || n.IsFolder()) {
			return n, nil
		}
		within = within && n != home
	}
	id, err := b.newID()
	if err != nil {
		return nil, err
	}
	return home, b.append(folderLeaf(id, home.Path))
}
