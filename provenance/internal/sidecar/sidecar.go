// Package sidecar writes and reads the XML that travels with files: a [Sidecar] for one file's ancestry, and a
// [Listing] for all that a folder holds. [Read] parses, and [Decode] checks every value against the signatures.
// Whether a signer is trusted is the caller's question.
package sidecar

import (
	"bytes"
	"encoding/xml"
	"net/url"
	"strconv"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
	"github.com/trustbench/trustbench/provenance/internal/xmltree"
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
	Versions []*record.Version
	// Audit is the last one of the file's own version, or nil.
	Audit *record.Audit

	Proofs     map[*record.Version]signedlog.Proof
	AuditProof signedlog.Proof
}

// Latest returns the version that the sidecar describes.
func (s *Sidecar) Latest() *record.Version { return s.Versions[len(s.Versions)-1] }

// Signers returns the keys that signed the versions and the audit, in order of first use.
func (s *Sidecar) Signers() (keys []signedlog.PublicKey) {
	seen := map[signedlog.PublicKey]bool{}
	for _, v := range s.Versions {
		if p, signed := s.Proofs[v]; signed && !seen[p.Head.Key] {
			seen[p.Head.Key], keys = true, append(keys, p.Head.Key)
		}
	}
	if s.Audit != nil && !seen[s.AuditProof.Head.Key] {
		keys = append(keys, s.AuditProof.Head.Key)
	}
	return keys
}

// XML returns the sidecar's file. It fails if that would exceed [MaxSidecar].
func (s *Sidecar) XML() ([]byte, error) {
	out := bytes.NewBufferString(xml.Header)
	if s.document().Write(out, ""); out.Len() > MaxSidecar {
		return nil, &input.TooLargeError{What: "a sidecar", Limit: MaxSidecar}
	}
	return out.Bytes(), nil
}

func (s *Sidecar) document() *xmltree.Element {
	ancestry, heads := xmltree.Group("ancestry"), xmltree.Group("heads")
	numbers := map[signedlog.Head]int{}
	proofElement := func(p signedlog.Proof) *xmltree.Element {
		if numbers[p.Head] == 0 {
			heads.Children = append(heads.Children, xmltree.FromLines("head", p.Head.AppendTo(nil)))
			numbers[p.Head] = len(heads.Children)
		}
		return xmltree.FromLines("proof", p.AppendPath(canon.Text(nil).Line("head", strconv.Itoa(numbers[p.Head]))))
	}
	for _, v := range s.Versions {
		e := xmltree.Group("version", xmltree.FromLines("record", v.Record()[len(record.VersionTag):]),
			xmltree.FromLines("fields", v.MetadataText()))
		if p, signed := s.Proofs[v]; signed {
			e.Children = append(e.Children, proofElement(p))
		}
		ancestry.Children = append(ancestry.Children, e)
	}
	v := s.Latest()
	root := xmltree.Group("metadata", correlation(v), headward(v), semantic(v.Metadata), auditGroup(s.Audit), ancestry)
	if s.Audit != nil {
		record := xmltree.FromLines("record", s.Audit.Record()[len(record.AuditTag):])
		root.Children = append(root.Children, xmltree.Group("attestation", record, proofElement(s.AuditProof)))
	}
	root.Children = append(root.Children, heads)
	return root
}

func auditGroup(a *record.Audit) *xmltree.Element {
	var auditor, hash, score string
	if a != nil {
		auditor, hash, score = a.Auditor, a.Sum.String(), strconv.Itoa(a.Score)
	}
	return xmltree.Group("audit", xmltree.Value("Auditor", auditor), xmltree.Value("AuditHash", hash),
		xmltree.Value("AuditScore", score))
}

// correlation names each parent's DNA under the relation that the content digit stands for.
func correlation(v *record.Version) *xmltree.Element {
	relations := [...]string{
		change.Insert: "InsertOn", change.Duplicate: "DuplicateFrom", change.Delete: "DeleteOn",
		change.InsertDelete: "InsertAndDeleteOn", change.Replace: "ReplaceOn",
		change.InsertReplace: "InsertAndReplaceOn",
		change.Merge:         "MergeFrom", change.DeleteReplace: "DeleteAndReplaceOn",
		change.InsertDeleteReplace: "InsertDeleteAndReplaceOn",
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

func headward(v *record.Version) *xmltree.Element {
	cversion, mversion := v.Numbers()
	uri := &url.URL{Path: v.Name}
	return xmltree.Group("headward", &xmltree.Element{Name: "URI", Text: uri.String()},
		xmltree.Value("CVersion", cversion), xmltree.Value("MVersion", mversion), xmltree.Value("DNA", v.DNA()),
		xmltree.Value("Hash", v.Hash.String()), xmltree.Value("CopyrightInfo", v.Metadata.Copyright))
}

func semantic(m record.Metadata) *xmltree.Element {
	return xmltree.Group("semantic", xmltree.Value("what", m.What), xmltree.Value("when", m.When),
		xmltree.Value("where", m.Where),
		xmltree.Value("who", m.Who), xmltree.Value("how", m.How), xmltree.Value("why", m.Why))
}
