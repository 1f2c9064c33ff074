// Package signedlog keeps leaves of text that cannot be altered, dropped or reordered unnoticed. Each
// signing key has a Merkle tree (RFC 6962), and each batch of leaves ends with a head that it signs.
//
// Start at [Log.Refresh], which checks the heads. A [Reader] then checks just the leaves that it
// reads, and a [Writer] appends. Every leaf and head is also kept in a [Journal].
package signedlog

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// A Log is the trees of one database, as far as they have been read. Positions
// number the leaves of them all. After an error it must be thrown away.
type Log struct {
	keys    Keyring
	journal Journal
	trees   []*tree
	standIn *SigningKey // set once a dry run has begun to append
}

// New returns a log that has read nothing yet.
func New(keys Keyring, journal Journal) *Log { return &Log{keys: keys, journal: journal} }

// Size is the number of leaves, and so the next one's position.
func (l *Log) Size() int64 {
	if last := l.last(); last != nil {
		return last.first + last.size
	}
	return 0
}

// Keys returns the keys that have signed, oldest first.
func (l *Log) Keys() (keys []PublicKey) {
	for _, t := range l.trees {
		keys = append(keys, t.key)
	}
	return keys
}

// Signer returns who signed the leaf at a position, or will sign the next.
func (l *Log) Signer(position int64) record.ID { return l.treeAt(position).signer }

// Opens reports whether the leaf at a position is the log's own, with which a key starts its tree.
func (l *Log) Opens(position int64) bool { return l.treeAt(position).first == position }

// Prove returns the proof of a leaf that has been read or appended, under the last head of its tree.
func (l *Log) Prove(position int64) Proof {
	t := l.treeAt(position)
	return t.prove(position - t.first)
}

// Locate returns the head and the index that the proof of a leaf has.
func (l *Log) Locate(position int64) (head Head, index int64) {
	t := l.treeAt(position)
	return t.parsedHead(), position - t.first
}

// PositionOf returns where a proof's leaf is, if one of this log's keys has signed so many.
func (l *Log) PositionOf(p Proof) (position int64, own bool) {
	if t := l.treeOf(p.Head.Key); t != nil && p.index >= 0 && p.index < t.size {
		return t.first + p.index, true
	}
	return 0, false
}

func (l *Log) last() *tree {
	if len(l.trees) == 0 {
		return nil
	}
	return l.trees[len(l.trees)-1]
}

func (l *Log) treeAt(position int64) *tree {
	i := len(l.trees) - 1
	for l.trees[i].first > position {
		i--
	}
	return l.trees[i]
}

func (l *Log) treeOf(key PublicKey) *tree {
	if i := slices.IndexFunc(l.trees, func(t *tree) bool { return t.key == key }); i >= 0 {
		return l.trees[i]
	}
	return nil
}

// Refresh takes in what has been signed since the last call. It checks that heads of
// our own keys cover every leaf, and that the database has not been put back.
func (l *Log) Refresh(tx *bolt.Tx) error {
	r := l.Reader(tx)
	for i := max(0, len(l.trees)-1); ; i++ {
		head := string(bucket.Get(tx, HeadsBucket, int64(i)))
		if i == len(l.trees) {
			if head == "" {
				break
			}
			if err := l.openTree(r); err != nil {
				return err
			}
		}
		if err := l.follow(tx, r, l.trees[i], head); err != nil {
			return err
		}
	}
	if r.cursor != nil {
		r.next = 0
		if key, _ := r.cursor.Last(); key != nil && (len(key) != 8 || binary.BigEndian.Uint64(key) >= uint64(l.Size())) {
			return problem.Broken(problem.Forged, "the log's head does not cover the last records")
		}
	}
	if err := l.checkKeptHead(r); err != nil {
		return err
	}
	return l.journal.check(tx, l.Size())
}

// openTree starts the tree whose opening leaf is the next. Its head is yet to cover that.
func (l *Log) openTree(r *Reader) error {
	value, err := r.stored(l.Size())
	if err != nil {
		return err
	}
	leaf, intact := DecodeLeaf(value)
	lines := canon.Reader{Rest: strings.TrimPrefix(string(leaf.Text), openingTag)}
	t := newTree(PublicKey(lines.Line("key")), l.Size())
	if !intact || len(leaf.Metadata) > 0 || !slices.Equal(t.openingLeaf(l.last()), leaf.Text) {
		return problem.Broken(problem.Forged, fmt.Sprintf("record %d of the log does not follow from those before it",
			l.Size()))
	}
	t.add(leaf.Hash)
	l.trees = append(l.trees, t)
	return nil
}

// follow grows a tree to its stored head. It checks the signature first and trust
// second, so that an edit shows as forged and an honest stranger as unknown.
func (l *Log) follow(tx *bolt.Tx, r *Reader, t *tree, head string) error {
	if head != "" && head == t.head {
		return nil
	}
	text, size, err := t.open(head)
	if err != nil {
		return problem.Broken(problem.Forged, "the log's head "+err.Error())
	}
	for t.size < size {
		if t.size%tileSize == 0 && size-t.size >= tileSize {
			if hash := bucket.Get(tx, tilesBucket, t.first+t.size); len(hash) == tlog.HashSize {
				t.addTile(tlog.Hash(hash))
				continue
			}
		}
		value, err := r.stored(t.first + t.size)
		if err != nil {
			return err
		}
		t.add(tlog.Hash(value))
	}
	if text != t.headText(t.size) {
		return problem.Broken(problem.Forged, "the log's head "+errOtherLeaves.Error())
	}
	t.head = head
	own, err := l.keys.Own()
	if err == nil && !slices.Contains(own, t.key) && !slices.Contains(l.keys.Also, t.key) {
		detail := fmt.Sprintf("the log is signed by %s, a key that %s does not list", t.signer, SignersFile)
		return problem.Broken(problem.UnknownSigner, detail)
	}
	return err
}

// covers returns an error unless a signed head, which may be an older one, vouches for the first leaves of a tree.
func (r *Reader) covers(t *tree, head string) error {
	if head != "" && head == t.head {
		return nil
	}
	text, size, err := t.open(head)
	if err != nil {
		return err
	}
	if size > t.size {
		return errOtherLeaves
	}
	if _, err := r.tile(t, (size-1)/tileSize); err != nil {
		return err
	}
	if text != t.headText(size) {
		return errOtherLeaves
	}
	return nil
}

// checkKeptHead catches a database that was put back to an earlier state, in
// which every signature is good. Only a sound head is evidence of that.
func (l *Log) checkKeptHead(r *Reader) error {
	content, err := l.keys.Store.ReadFile(HeadFile)
	if errors.Is(err, fs.ErrNotExist) || string(content) == noHeadYet {
		return nil
	}
	if err != nil {
		return err
	}
	kept := string(content)
	for _, t := range l.trees {
		if strings.HasPrefix(kept, originOf(t.signer)) && r.covers(t, kept) == nil {
			return nil
		}
	}
	own, err := l.keys.Own()
	if err != nil {
		return err
	}
	signed := func(key PublicKey) bool {
		_, err := openHead(key, kept)
		return err == nil
	}
	if !slices.ContainsFunc(slices.Concat(own, l.keys.Also), signed) {
		return &DamagedFileError{Name: HeadFile}
	}
	return rolledBack(HeadFile)
}

func rolledBack(evidence string) error {
	return problem.Broken(problem.RolledBack, "the database lacks records that were signed, as "+evidence+" shows")
}

// KeepHead copies the last head to the key store. The caller holds the
// database, which keeps writers out, so the copy never goes back in time.
func (l *Log) KeepHead() error {
	kept, err := l.keys.read(HeadFile)
	if last := l.last(); err == nil && last != nil && last.head != kept {
		return l.keys.Store.WriteFile(HeadFile, []byte(last.head))
	}
	return err
}

// CheckKey returns an error that matches [ErrKeyMissing] if the next leaf could not be signed. It makes no key.
func (l *Log) CheckKey() error {
	key, unused, err := l.keys.stored()
	if err != nil || unused {
		return err
	}
	return l.checkCurrent(key.Public)
}

// CanGoOn reports whether the key that signed the last leaf is at hand.
func (l *Log) CanGoOn() bool {
	key, _, err := l.keys.stored()
	return err == nil && l.last() != nil && l.last().key == key.Public
}

func (l *Log) checkCurrent(key PublicKey) error {
	if t := l.treeOf(key); t != nil && t != l.last() {
		return fmt.Errorf("%s holds a key that has been replaced: %w", KeyFile, ErrKeyMissing)
	}
	return nil
}

// Receipt returns a receipt for a log that has leaves.
func (l *Log) Receipt() Receipt { return Receipt{l.last().key, l.last().head} }

// CheckReceipt gives a [problem.BrokenError] unless the log still begins as the receipt says.
func (r *Reader) CheckReceipt(receipt Receipt) error {
	t := r.log.treeOf(receipt.Key)
	if t == nil {
		t = newTree(receipt.Key, 0)
	}
	switch err := r.covers(t, receipt.Head); {
	case errors.Is(err, errBadSignature):
		return refuted(problem.Forged, "the receipt "+err.Error())
	case t.size == 0:
		return refuted(problem.RolledBack, fmt.Sprintf("the workspace has no log by the receipt's signer, %s: "+
			"it was rolled back or replaced, or the receipt is another workspace's", t.signer))
	case errors.Is(err, errOtherLeaves):
		return refuted(problem.RolledBack, "the records that the receipt covers were rolled back or rewritten")
	default:
		return err
	}
}

// refuted blames no file of the ledger, which may well be sound.
func refuted(kind problem.Kind, detail string) error {
	return &problem.BrokenError{Problem: problem.Problem{Kind: kind, Detail: detail}}
}
