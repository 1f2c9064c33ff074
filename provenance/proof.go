package provenance

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// A treeHead is a signed head taken apart, with the key that signed it.
type treeHead struct {
	key       PublicKey
	size      int64
	root      tlog.Hash
	signature string // in base64
}

// A proof shows that a leaf is in a signed log, without the log's other leaves.
type proof struct {
	head  treeHead
	index int64
	path  tlog.RecordProof
}

// maxLogSize keeps a stranger's numbers clear of overflow in package tlog.
const maxLogSize = 1 << 48

// checkSignature reports whether the head's key signed it.
func (t treeHead) checkSignature() error {
	name, _, _ := strings.Cut(string(t.key), "+")
	signed := fmt.Sprintf("%s\n— %s %s\n", headText(t.key.Fingerprint(), t.size, t.root), name, t.signature)
	_, err := openHead(t.key, signed)
	return err
}

// openHead returns a signed head if key signed it.
func openHead(key PublicKey, head string) (*note.Note, error) {
	verifier, err := note.NewVerifier(string(key))
	if err != nil {
		return nil, errBadSignature
	}
	signed, err := note.Open([]byte(head), note.VerifierList(verifier))
	// Open forgives spare bits in base64, which would let a changed byte pass.
	if err != nil || len(signed.Sigs) != 1 || !strictBase64(signed.Sigs[0].Base64) {
		return nil, errBadSignature
	}
	return signed, nil
}

// checkLeaf reports whether the head, whose signature is checked apart, covers a leaf of signer's.
func (p proof) checkLeaf(leaf []byte, signer ID) error {
	if p.head.key.Fingerprint() != signer {
		return errors.New("names another signer than its proof's")
	}
	if p.head.size > maxLogSize || tlog.CheckRecord(p.path, p.head.size, p.head.root, p.index, tlog.RecordHash(leaf)) != nil {
		return errors.New("is not among the records that its signer signed")
	}
	return nil
}

// prove returns the proof of the leaf at an index of the log, under its last head.
func (s *signedLog) prove(index int64) proof {
	path, _ := tlog.ProveRecord(s.size, index, s) // only an index outside the log could fail
	signature := strings.TrimSpace(s.head[strings.LastIndexByte(s.head, ' '):])
	return proof{treeHead{s.key, s.size, s.root(s.size), signature}, index, path}
}

// prove returns the proof of the leaf at a position among all of the ledger's.
func (h *history) prove(position int64) proof {
	logs := h.logs
	for ; position >= logs[0].size; logs = logs[1:] {
		position -= logs[0].size
	}
	return logs[0].prove(position)
}

// proveVersion returns the proof from the log of v's own signer.
func (h *history) proveVersion(v *Version) proof {
	if v.foreign != nil {
		return *v.foreign
	}
	return h.prove(v.position)
}

func (t treeHead) appendTo(text canon.Text) canon.Text {
	return text.EscapedLine("key", string(t.key)).Line("size", strconv.FormatInt(t.size, 10)).
		Line("root", t.root.String()).EscapedLine("signature", t.signature)
}

func readTreeHead(r *canon.Reader) (t treeHead) {
	t.key = PublicKey(r.EscapedLine("key"))
	t.size, _ = strconv.ParseInt(r.Line("size"), 10, 64)
	t.root, _ = tlog.ParseHash(r.Line("root"))
	t.signature = r.EscapedLine("signature")
	return t
}

// appendPath writes all of the proof but its head, which many proofs share.
func (p proof) appendPath(text canon.Text) canon.Text {
	text = text.Line("index", strconv.FormatInt(p.index, 10))
	for _, hash := range p.path {
		text = text.Line("hash", hash.String())
	}
	return text
}

func readProof(r *canon.Reader, head treeHead) proof {
	p := proof{head: head}
	p.index, _ = strconv.ParseInt(r.Line("index"), 10, 64)
	for r.Has("hash") {
		hash, _ := tlog.ParseHash(r.Line("hash"))
		p.path = append(p.path, hash)
	}
	return p
}
