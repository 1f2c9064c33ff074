package signedlog

import (
	"io"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
)

// A Writer appends one batch of leaves within a transaction, to a log that was refreshed in it.
type Writer struct {
	log    *Log
	tx     *bolt.Tx    // nil in a dry run
	key    *SigningKey // nil until Begin
	leaves *bolt.Bucket
}

// Writer needs no key until it appends.
func (l *Log) Writer(tx *bolt.Tx) *Writer { return &Writer{log: l, tx: tx} }

// DryWriter appends in memory alone, under a key that is then forgotten. It must not be sealed.
func (l *Log) DryWriter() *Writer { return &Writer{log: l} }

// Diverged reports whether a dry run has appended. The log then cannot follow its database any further.
func (l *Log) Diverged() bool { return l.standIn != nil }

// Begun reports whether Begin has succeeded.
func (w *Writer) Begun() bool { return w.key != nil }

// Begin fetches the signing key, which is made on first use. If the key has
// no tree yet, it returns the leaf that opens one, which must be appended next.
func (w *Writer) Begin() (opening []byte, err error) {
	l := w.log
	key, err := w.open()
	if err != nil {
		return nil, err
	}
	if w.key = &key; l.treeOf(key.Public) == nil {
		t := newTree(key.Public, l.Size())
		opening, l.trees = t.openingLeaf(l.last()), append(l.trees, t)
	}
	return opening, nil
}

func (w *Writer) open() (key SigningKey, err error) {
	l := w.log
	if w.tx == nil {
		if l.standIn == nil {
			key, err = standInKey(l.keys.Rand)
			l.standIn = &key
		}
		return *l.standIn, err
	}
	if key, err = l.keys.SigningKey(); err != nil {
		return key, err
	}
	if err := l.checkCurrent(key.Public); err != nil {
		return key, err
	}
	w.leaves, err = bucket.Open(w.tx, LeavesBucket)
	return key, err
}

// Append adds a leaf, after Begin. It keeps neither slice.
func (w *Writer) Append(text, metadata []byte) error {
	leaf, position := Leaf{tlog.RecordHash(text), text, metadata}, w.log.Size()
	w.log.last().add(leaf.Hash)
	if w.tx == nil {
		return nil
	}
	return w.leaves.Put(bucket.Key(position), leaf.Encode())
}

// Seal signs what was appended, and brings the journal up to date. The transaction must then be committed.
func (w *Writer) Seal() error {
	l := w.log
	if w.Begun() {
		if err := l.last().sign(w.key.signer); err != nil {
			return err
		}
		if err := bucket.Put(w.tx, HeadsBucket, int64(len(l.trees)-1), []byte(l.last().head)); err != nil {
			return err
		}
	}
	for _, t := range l.trees {
		if err := w.putTiles(t); err != nil {
			return err
		}
	}
	return l.journal.extend(w.tx, l)
}

// putTiles stores the hashes of the last full tiles, back to one that is stored.
func (w *Writer) putTiles(t *tree) error {
	number := t.upper.size
	for number > 0 && bucket.Get(w.tx, tilesBucket, t.first+(number-1)*tileSize) == nil {
		number--
	}
	for ; number < t.upper.size; number++ {
		hash := t.upper.at(0, number)
		if err := bucket.Put(w.tx, tilesBucket, t.first+number*tileSize, hash[:]); err != nil {
			return err
		}
	}
	return nil
}

func standInKey(rand io.Reader) (SigningKey, error) {
	text, err := newKeyText(rand)
	if err != nil {
		return SigningKey{}, err
	}
	return parseSigningKey(text)
}

// StandInProof returns a genuine proof from a log whose key is then forgotten.
func StandInProof(rand io.Reader) (Proof, error) {
	key, err := standInKey(rand)
	if err != nil {
		return Proof{}, err
	}
	t := newTree(key.Public, 0)
	t.add(tlog.RecordHash(t.openingLeaf(nil)))
	if err := t.sign(key.signer); err != nil {
		return Proof{}, err
	}
	return t.prove(0), nil
}
