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
)

// MaxSidecar is the size of the largest sidecar, in bytes.
const MaxSidecar = 64 << 20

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

// Signers returns the keys that signed the versions and the audit, in order of first use.
func (s *Sidecar) Signers() (keys []PublicKey) {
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

// XML returns the sidecar's file. It fails if that would exceed [MaxSidecar].
func (s *Sidecar) XML() ([]byte, error) {
	out := bytes.NewBufferString(xml.Header)
	if s.document().write(out, ""); out.Len() > MaxSidecar {
		return nil, &input.TooLargeError{What: "a sidecar", Limit: MaxSidecar}
	}
	return out.Bytes(), nil
}

func (s *Sidecar) document() *element {
	ancestry, heads := group("ancestry"), group("heads")
	numbers := map[treeHead]int{}
	proofElement := func(p proof) *element {
		if numbers[p.head] == 0 {
			heads.children = append(heads.children, linesElement("head", p.head.appendTo(nil)))
			numbers[p.head] = len(heads.children)
		}
		return linesElement("proof", p.appendPath(leafText(nil).line("head", strconv.Itoa(numbers[p.head]))))
	}
	for _, v := range s.Versions {
		e := group("version", linesElement("record", v.Record()[len(versionTag):]), linesElement("fields", v.MetadataText()))
		if p, signed := s.proofs[v]; signed {
			e.children = append(e.children, proofElement(p))
		}
		ancestry.children = append(ancestry.children, e)
	}
	v := s.Latest()
	root := group("metadata", correlation(v), headward(v), semantic(v.Metadata), auditGroup(s.Audit), ancestry)
	if s.Audit != nil {
		record := linesElement("record", s.Audit.Record()[len(auditTag):])
		root.children = append(root.children, group("attestation", record, proofElement(s.auditProof)))
	}
	root.children = append(root.children, heads)
	return root
}

func auditGroup(a *Audit) *element {
	var auditor, hash, score string
	if a != nil {
		auditor, hash, score = a.Auditor, a.Sum.String(), strconv.Itoa(a.Score)
	}
	return group("audit", textElement("Auditor", auditor), textElement("AuditHash", hash), textElement("AuditScore", score))
}

// correlation names each parent's DNA under the relation that the content digit stands for.
func correlation(v *Version) *element {
	relations := [...]string{
		change.Insert: "InsertOn", change.Duplicate: "DuplicateFrom", change.Delete: "DeleteOn",
		change.InsertDelete: "InsertAndDeleteOn", change.Replace: "ReplaceOn", change.InsertReplace: "InsertAndReplaceOn",
		change.Merge: "MergeFrom", change.DeleteReplace: "DeleteAndReplaceOn", change.InsertDeleteReplace: "InsertDeleteAndReplaceOn",
	}
	e := group("correlation")
	for _, name := range relations[change.Insert:] {
		if name != relations[v.ContentDigit] {
			e.children = append(e.children, group(name))
			continue
		}
		for _, parent := range v.Parents {
			e.children = append(e.children, textElement(name, parent.DNA()))
		}
	}
	e.children = append(e.children, textElement("isFirstVersion", strconv.FormatBool(len(v.Parents) == 0)))
	return e
}

func headward(v *Version) *element {
	cversion, mversion := v.Numbers()
	uri := &url.URL{Path: v.Name}
	return group("headward", &element{name: "URI", text: uri.String()},
		textElement("CVersion", cversion), textElement("MVersion", mversion), textElement("DNA", v.DNA()),
		textElement("Hash", v.Hash.String()), textElement("CopyrightInfo", v.Metadata.Copyright))
}

func semantic(m Metadata) *element {
	return group("semantic", textElement("what", m.What), textElement("when", m.When), textElement("where", m.Where),
		textElement("who", m.Who), textElement("how", m.How), textElement("why", m.Why))
}
