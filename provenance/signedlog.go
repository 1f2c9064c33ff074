package provenance

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// A signedLog is the Merkle tree (RFC 6962) of the leaves that one key signed.
// Its inner hashes are never stored: a replay computes them from the leaves.
type signedLog struct {
	key    PublicKey
	signer ID
	size   int64
	hashes []tlog.Hash // in the order of tlog.StoredHashIndex
	head   string      // the signed head that covers all of size
}

func newLog(key PublicKey) *signedLog { return &signedLog{key: key, signer: key.Fingerprint()} }

// ReadHashes implements [tlog.HashReader].
func (s *signedLog) ReadHashes(indexes []int64) ([]tlog.Hash, error) {
	hashes := make([]tlog.Hash, len(indexes))
	for i, index := range indexes {
		hashes[i] = s.hashes[index]
	}
	return hashes, nil
}

func (s *signedLog) append(leaf tlog.Hash) {
	hashes, _ := tlog.StoredHashesForRecordHash(s.size, leaf, s) // only ReadHashes could fail
	s.hashes = append(roomFor(s.hashes, len(hashes)), hashes...)
	s.size++
}

// root returns the hash of the first size leaves.
func (s *signedLog) root(size int64) tlog.Hash {
	hash, _ := tlog.TreeHash(size, s) // only ReadHashes could fail
	return hash
}

// origin is the first line of this log's heads.
func (s *signedLog) origin() string { return originOf(s.signer) }

func originOf(signer ID) string { return "trustbench/" + signer.String() + "\n" }

// headText is what a head signs: the log's name, its size and its root hash.
func headText(signer ID, size int64, root tlog.Hash) string {
	return fmt.Sprintf("%s%d\n%s\n", originOf(signer), size, root)
}

func (s *signedLog) headText(size int64) string { return headText(s.signer, size, s.root(size)) }

func (s *signedLog) sign(signer note.Signer) error {
	head, err := note.Sign(&note.Note{Text: s.headText(s.size)}, signer)
	s.head = string(head)
	return err
}

var (
	errBadSignature = errors.New("does not bear its signer's signature")
	errOtherLeaves  = errors.New("was signed over records that the log does not hold")
)

// covered returns how many of the log's first leaves a signed head vouches for.
func (s *signedLog) covered(head string) (int64, error) {
	signed, err := openHead(s.key, head)
	if err != nil {
		return 0, err
	}
	count, _, _ := strings.Cut(strings.TrimPrefix(signed.Text, s.origin()), "\n")
	size, err := strconv.ParseInt(count, 10, 64)
	if err != nil || size < 1 || size > s.size || signed.Text != s.headText(size) {
		return 0, errOtherLeaves
	}
	return size, nil
}

func strictBase64(text string) bool {
	_, err := base64.StdEncoding.Strict().DecodeString(text)
	return err == nil
}

// openingLeaf is the first leaf of a log. It pins where the log before it
// ended, so logs can be neither reordered, dropped nor cut short.
func (s *signedLog) openingLeaf(before *signedLog) canon.Text {
	t := canon.Text(logTag).Line("key", string(s.key))
	if before != nil {
		t = t.Line("follows", fmt.Sprintf("%s %d %s", before.signer, before.size, before.root(before.size)))
	}
	return t
}
