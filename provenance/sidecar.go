package provenance

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"net/url"
	"strconv"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/xmltree"
)

// maxSidecar is the size of the largest sidecar, in bytes.
const maxSidecar = 64 << 20

// A Sidecar is one version of a file with all that proves its ancestry. As XML:
//
//	metadata
//	  correlation, headward, semantic, audit   the paper's four groups
//	  ancestry
//	    version    for each, parents first
//	      record   a child for each line of [Version.Record]
//	      fields   a child for each line of [Version.MetadataText]
//	      proof    the number of its head, its index in that log, and its Merkle path
//	  attestation  if there is an audit: its record and proof
//	  heads
//	    head       a signer's public key, and the size, root and signature of its log
//
// The four groups follow from the records, and a reader recomputes them. A
// chain of the paper's scheme has no proof, head or audit, since it bears no signature.
type Sidecar struct {
	// Versions has every parent before its children, and ends with the file's own.
	Versions []*Version
	// Audit is the last one of the file's own version, or nil.
	Audit *Audit

	proofs     map[*Version]proof
	auditProof proof
}

// Latest returns the version that the sidecar describes.
func (s *Sidecar) Latest() *Version { return s.Versions[len(s.Versions)-1] }

// signers returns the keys that signed the versions and the audit, in order of first use.
func (s *Sidecar) signers() (keys []PublicKey) {
	seen := map[PublicKey]bool{}
	for _, v := range s.Versions {
		if p, signed := s.proofs[v]; signed && !seen[p.head.key] {
			seen[p.head.key], keys = true, append(keys, p.head.key)
		}
	}
	if s.Audit != nil && !seen[s.auditProof.head.key] {
		keys = append(keys, s.auditProof.head.key)
	}
	return keys
}

// Sidecar returns the sidecar of the latest version of the file at path.
func (l *Ledger) Sidecar(ctx context.Context, path string) (s *Sidecar, err error) {
	err = l.browse(ctx, func(h *history) error {
		n, _, err := l.locate(h, path)
		switch {
		case err != nil:
			return err
		case n.current() == nil:
			return fmt.Errorf("%s: %w", path, ErrNotRecorded)
		case n.isFolder():
			return fmt.Errorf("%s: a sidecar describes one file; name a file in this folder", path)
		}
		s = h.sidecar(n.current())
		return nil
	})
	return s, err
}

// EachSidecar hands visit the sidecar of each of the versions, which must have
// come from this ledger, until visit fails. It reads the log once for all of them.
func (l *Ledger) EachSidecar(ctx context.Context, versions []*Version, visit func(i int, s *Sidecar) error) error {
	return l.browse(ctx, func(h *history) error {
		for i, v := range versions {
			if h.versions[v.Sum] == nil {
				return fmt.Errorf("%s: %w", v.Path, ErrNotRecorded)
			}
			if err := visit(i, h.sidecar(h.versions[v.Sum])); err != nil {
				return err
			}
		}
		return nil
	})
}

func (h *history) sidecar(latest *Version) *Sidecar {
	s := &Sidecar{Versions: latest.parentsFirst(), proofs: map[*Version]proof{}}
	if latest.Scheme() == Signed {
		for _, v := range s.Versions {
			s.proofs[v] = h.proveVersion(v)
		}
		if a := h.audits[latest.Object]; a != nil && a.Version == latest {
			s.Audit, s.auditProof = a, h.prove(a.position)
		}
	}
	return s
}

// parentsFirst returns v's ancestors and then v, in an order that depends on
// their records alone.
func (v *Version) parentsFirst() (order []*Version) {
	seen := map[*Version]bool{}
	var visit func(*Version)
	visit = func(v *Version) {
		if !seen[v] {
			seen[v] = true
			for _, parent := range v.Parents {
				visit(parent)
			}
			order = append(order, v)
		}
	}
	visit(v)
	return order
}

// XML returns the sidecar's file. It fails if that would exceed maxSidecar.
func (s *Sidecar) XML() ([]byte, error) {
	out := bytes.NewBufferString(xml.Header)
	if s.document().Write(out, ""); out.Len() > maxSidecar {
		return nil, &input.TooLargeError{What: "a sidecar", Limit: maxSidecar}
	}
	return out.Bytes(), nil
}

func (s *Sidecar) document() *xmltree.Element {
	ancestry, heads := xmltree.Group("ancestry"), xmltree.Group("heads")
	numbers := map[treeHead]int{}
	proofElement := func(p proof) *xmltree.Element {
		if numbers[p.head] == 0 {
			heads.Children = append(heads.Children, xmltree.FromLines("head", p.head.appendTo(nil)))
			numbers[p.head] = len(heads.Children)
		}
		return xmltree.FromLines("proof", p.appendPath(canon.Text(nil).Line("head", strconv.Itoa(numbers[p.head]))))
	}
	for _, v := range s.Versions {
		e := xmltree.Group("version", xmltree.FromLines("record", v.Record()[len(versionTag):]), xmltree.FromLines("fields", v.MetadataText()))
		if p, signed := s.proofs[v]; signed {
			e.Children = append(e.Children, proofElement(p))
		}
		ancestry.Children = append(ancestry.Children, e)
	}
	v := s.Latest()
	root := xmltree.Group("metadata", correlation(v), headward(v), semantic(v.Metadata), auditGroup(s.Audit), ancestry)
	if s.Audit != nil {
		record := xmltree.FromLines("record", s.Audit.Record()[len(auditTag):])
		root.Children = append(root.Children, xmltree.Group("attestation", record, proofElement(s.auditProof)))
	}
	root.Children = append(root.Children, heads)
	return root
}

func auditGroup(a *Audit) *xmltree.Element {
	var auditor, hash, score string
	if a != nil {
		auditor, hash, score = a.Auditor, a.Sum.String(), strconv.Itoa(a.Score)
	}
	return xmltree.Group("audit", xmltree.Value("Auditor", auditor), xmltree.Value("AuditHash", hash), xmltree.Value("AuditScore", score))
}

// correlation names each parent's DNA under the relation that the content digit stands for.
func correlation(v *Version) *xmltree.Element {
	relations := [...]string{
		change.Insert: "InsertOn", change.Duplicate: "DuplicateFrom", change.Delete: "DeleteOn",
		change.InsertDelete: "InsertAndDeleteOn", change.Replace: "ReplaceOn", change.InsertReplace: "InsertAndReplaceOn",
		change.Merge: "MergeFrom", change.DeleteReplace: "DeleteAndReplaceOn", change.InsertDeleteReplace: "InsertDeleteAndReplaceOn",
	}
	e := xmltree.Group("correlation")
	for _, name := range relations[change.Insert:] {
		if name != relations[v.ContentDigit] {
			e.Children = append(e.Children, xmltree.Group(name))
			continue
		}
		for _, parent := range v.Parents {
			e.Children = append(e.Children, xmltree.Value(name, parent.DNA()))
		}
	}
	e.Children = append(e.Children, xmltree.Value("isFirstVersion", strconv.FormatBool(len(v.Parents) == 0)))
	return e
}

func headward(v *Version) *xmltree.Element {
	cversion, mversion := v.Numbers()
	uri := &url.URL{Path: v.Name}
	return xmltree.Group("headward", &xmltree.Element{Name: "URI", Text: uri.String()},
		xmltree.Value("CVersion", cversion), xmltree.Value("MVersion", mversion), xmltree.Value("DNA", v.DNA()),
		xmltree.Value("Hash", v.Hash.String()), xmltree.Value("CopyrightInfo", v.Metadata.Copyright))
}

func semantic(m Metadata) *xmltree.Element {
	return xmltree.Group("semantic", xmltree.Value("what", m.What), xmltree.Value("when", m.When), xmltree.Value("where", m.Where),
		xmltree.Value("who", m.Who), xmltree.Value("how", m.How), xmltree.Value("why", m.Why))
}
