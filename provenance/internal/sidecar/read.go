package sidecar

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
	"github.com/trustbench/trustbench/provenance/internal/xmltree"
)

// ErrNotSidecar reports a file that is not a sidecar at all, as opposed to one that was altered.
var ErrNotSidecar = errors.New("not a sidecar")

// Read parses a sidecar's XML for [Decode], and checks only its size and its root element.
func Read(r io.Reader) (*xmltree.Element, error) {
	text, err := input.ReadText(r, MaxSidecar, "a sidecar")
	if err != nil {
		return nil, err
	}
	root, err := xmltree.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotSidecar, err)
	}
	if root.Name != "metadata" {
		return nil, fmt.Errorf("%w: its root element is %s, not metadata", ErrNotSidecar, root.Name)
	}
	return root, nil
}

// Decode returns a sidecar that agrees with itself and with its
// signatures. As with a leaf, it reads leniently, then writes out what it has
// read and compares, so nothing in the document goes unchecked.
func Decode(root *xmltree.Element, good *GoodHeads) (*Sidecar, error) {
	heads, err := decodeHeads(root.Child("heads"), good)
	if err != nil {
		return nil, err
	}
	s := &Sidecar{Proofs: map[*record.Version]signedlog.Proof{}}
	known := map[record.Hash]*record.Version{}
	var latest *record.Version
	for i, e := range root.Child("ancestry").Children {
		text := append(canon.Text(record.VersionTag), e.Child("record").Lines()...)
		latest, err = record.ParseVersion(text, e.Child("fields").Lines(), known)
		if err == nil && latest.Scheme() == record.Signed {
			s.Proofs[latest], err = heads.decodeProof(e.Child("proof"), text, latest.Signer)
		}
		if err != nil {
			return nil, fmt.Errorf("version %d %w", i+1, err)
		}
		latest.Path, known[latest.Sum] = latest.Name, latest
	}
	if latest == nil {
		return nil, errors.New("there is no version")
	}
	s.Versions = latest.ParentsFirst()
	if latest.Scheme() == record.Paper && !latest.PaperChainRecomputes() {
		return nil, errors.New("the paper's DNA does not recompute")
	}
	if err := s.decodeAudit(root.Child("attestation"), heads); err != nil {
		return nil, fmt.Errorf("the audit %w", err)
	}
	if path := root.Difference(s.document()); path != "" {
		return nil, fmt.Errorf("%s does not follow from the records", path)
	}
	return s, nil
}

func (s *Sidecar) decodeAudit(e *xmltree.Element, heads signedHeads) (err error) {
	if len(e.Children) == 0 {
		return nil
	}
	text := append(canon.Text(record.AuditTag), e.Child("record").Lines()...)
	if s.Audit, err = record.ParseAudit(string(text), map[record.Hash]*record.Version{s.Latest().Sum: s.Latest()}); err == nil {
		s.AuditProof, err = heads.decodeProof(e.Child("proof"), text, s.Audit.Signer)
	}
	return err
}

// GoodHeads remembers the heads whose signatures were good, since the sidecars
// of a folder share theirs. The zero value is ready, and safe for concurrent use.
type GoodHeads struct{ seen sync.Map }

func (g *GoodHeads) check(head signedlog.Head) error {
	if _, good := g.seen.Load(head); good {
		return nil
	}
	err := head.CheckSignature()
	if err == nil {
		g.seen.Store(head, true)
	}
	return err
}

// signedHeads are a sidecar's heads by their numbers. Their signatures are good.
type signedHeads map[string]signedlog.Head

func decodeHeads(list *xmltree.Element, good *GoodHeads) (signedHeads, error) {
	heads := signedHeads{}
	for i, e := range list.Children {
		head := signedlog.ReadHead(&canon.Reader{Rest: string(e.Lines())})
		if err := good.check(head); err != nil {
			return nil, fmt.Errorf("head %d %w", i+1, err)
		}
		heads[strconv.Itoa(i+1)] = head
	}
	return heads, nil
}

// decodeProof returns a proof that holds for a leaf of signer's.
func (heads signedHeads) decodeProof(e *xmltree.Element, leaf []byte, signer record.ID) (signedlog.Proof, error) {
	r := &canon.Reader{Rest: string(e.Lines())}
	head, signed := heads[r.Line("head")]
	if !signed {
		return signedlog.Proof{}, errors.New("has no signed head")
	}
	p := signedlog.ReadProof(r, head)
	return p, p.CheckLeaf(leaf, signer)
}
