package signedlog

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// A Head is a signed head taken apart, with the key that signed it.
type Head struct {
	Key       PublicKey
	size      int64
	root      tlog.Hash
	signature string // in base64
}

// A Proof shows that a leaf is in a signed log, without the log's other leaves.
type Proof struct {
	Head  Head
	index int64
	path  tlog.RecordProof
}

// maxLogSize keeps a stranger's numbers clear of overflow in package tlog.
const maxLogSize = 1 << 48

// CheckSignature reports whether the head's key signed it.
func (t Head) CheckSignature() error {
	name, _, _ := strings.Cut(string(t.Key), "+")
	signed := fmt.Sprintf("%s\n— %s %s\n", headText(t.Key.Fingerprint(), t.size, t.root), name, t.signature)
	_, err := openHead(t.Key, signed)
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

// CheckLeaf reports whether the head, whose signature is checked apart, covers a leaf of signer's.
func (p Proof) CheckLeaf(leaf []byte, signer record.ID) error {
	if p.Head.Key.Fingerprint() != signer {
		return errors.New("names another signer than its proof's")
	}
	if p.Head.size > maxLogSize || tlog.CheckRecord(p.path, p.Head.size, p.Head.root, p.index, tlog.RecordHash(leaf)) != nil {
		return errors.New("is not among the records that its signer signed")
	}
	return nil
}

// AppendTo writes the head as lines.
func (t Head) AppendTo(text canon.Text) canon.Text {
	return text.EscapedLine("key", string(t.Key)).Line("size", strconv.FormatInt(t.size, 10)).
		Base64Line("root", t.root[:]).EscapedLine("signature", t.signature)
}

// ReadHead reads what AppendTo writes, and checks nothing.
func ReadHead(r *canon.Reader) (t Head) {
	t.Key = PublicKey(r.EscapedLine("key"))
	t.size, _ = strconv.ParseInt(r.Line("size"), 10, 64)
	t.root, _ = tlog.ParseHash(r.Line("root"))
	t.signature = r.EscapedLine("signature")
	return t
}

// AppendPath writes all of the proof but its head, which many proofs share.
func (p Proof) AppendPath(text canon.Text) canon.Text {
	text = text.Line("index", strconv.FormatInt(p.index, 10))
	for _, hash := range p.path {
		text = text.Base64Line("hash", hash[:])
	}
	return text
}

// ReadProof reads what AppendPath writes, and checks nothing.
func ReadProof(r *canon.Reader, head Head) Proof {
	p := Proof{Head: head}
	p.index, _ = strconv.ParseInt(r.Line("index"), 10, 64)
	for r.Has("hash") {
		hash, _ := tlog.ParseHash(r.Line("hash"))
		p.path = append(p.path, hash)
	}
	return p
}

func strictBase64(text string) bool {
	_, err := base64.StdEncoding.Strict().DecodeString(text)
	return err == nil
}
