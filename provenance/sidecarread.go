package provenance

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/xmltree"
)

// errNotSidecar reports a file that is not a sidecar at all, as opposed to one that was altered.
var errNotSidecar = errors.New("not a sidecar")

func readDocument(r io.Reader) (*xmltree.Element, error) {
	text, err := input.ReadText(r, maxSidecar, "a sidecar")
	if err != nil {
		return nil, err
	}
	root, err := xmltree.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNotSidecar, err)
	}
	if root.Name != "metadata" {
		return nil, fmt.Errorf("%w: its root element is %s, not metadata", errNotSidecar, root.Name)
	}
	return root, nil
}

// decodeSidecar returns a sidecar that agrees with itself and with its
// signatures. As with a leaf, it reads leniently, then writes out what it has
// read and compares, so nothing in the document goes unchecked.
func decodeSidecar(root *xmltree.Element, good *goodHeads) (*Sidecar, error) {
	heads, err := decodeHeads(root.Child("heads"), good)
	if err != nil {
		return nil, err
	}
	s := &Sidecar{proofs: map[*Version]proof{}}
	known := map[Hash]*Version{}
	var latest *Version
	for i, e := range root.Child("ancestry").Children {
		record := append(canon.Text(versionTag), e.Child("record").Lines()...)
		latest, err = parseVersion(record, e.Child("fields").Lines(), known)
		if err == nil && latest.Scheme() == Signed {
			s.proofs[latest], err = heads.decodeProof(e.Child("proof"), record, latest.Signer)
		}
		if err != nil {
			return nil, fmt.Errorf("version %d %w", i+1, err)
		}
		latest.Path, known[latest.Sum] = latest.Name, latest
	}
	if latest == nil {
		return nil, errors.New("there is no version")
	}
	s.Versions = latest.parentsFirst()
	if latest.Scheme() == Paper && !latest.paperChainRecomputes() {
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
	record := append(canon.Text(auditTag), e.Child("record").Lines()...)
	if s.Audit, err = parseAudit(string(record), map[Hash]*Version{s.Latest().Sum: s.Latest()}); err == nil {
		s.auditProof, err = heads.decodeProof(e.Child("proof"), record, s.Audit.Signer)
	}
	return err
}

// goodHeads remembers the heads whose signatures were good, since the sidecars
// of a folder share theirs. The zero value is ready, and safe for concurrent use.
type goodHeads struct{ seen sync.Map }

func (g *goodHeads) check(head treeHead) error {
	if _, good := g.seen.Load(head); good {
		return nil
	}
	err := head.checkSignature()
	if err == nil {
		g.seen.Store(head, true)
	}
	return err
}

// signedHeads are a sidecar's heads by their numbers. Their signatures are good.
type signedHeads map[string]treeHead

func decodeHeads(list *xmltree.Element, good *goodHeads) (signedHeads, error) {
	heads := signedHeads{}
	for i, e := range list.Children {
		head := readTreeHead(&canon.Reader{Rest: string(e.Lines())})
		if err := good.check(head); err != nil {
			return nil, fmt.Errorf("head %d %w", i+1, err)
		}
		heads[strconv.Itoa(i+1)] = head
	}
	return heads, nil
}

// decodeProof returns a proof that holds for a leaf of signer's.
func (heads signedHeads) decodeProof(e *xmltree.Element, leaf []byte, signer ID) (proof, error) {
	r := &canon.Reader{Rest: string(e.Lines())}
	head, signed := heads[r.Line("head")]
	if !signed {
		return proof{}, errors.New("has no signed head")
	}
	p := readProof(r, head)
	return p, p.checkLeaf(leaf, signer)
}
