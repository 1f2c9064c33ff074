package record

import (
	"crypto/sha256"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// PartPoints is what each of an audit's four parts is worth.
const PartPoints = 25

// Marks are an audit's points. Score is the sum of the four parts, or 0 if the
// content or the DNA failed its check.
type Marks struct {
	Score             int `json:"score"`
	Integrity         int `json:"integrity"`
	Linkability       int `json:"linkability"`
	Traceability      int `json:"traceability"`
	Understandability int `json:"understandability"`
}

type mark struct {
	name   string
	points *int
	most   int
}

// lines lists the marks in the order of the leaf.
func (m *Marks) lines() [5]mark {
	return [...]mark{
		{"score", &m.Score, 4 * PartPoints},
		{string(Integrity), &m.Integrity, PartPoints},
		{string(Linkability), &m.Linkability, PartPoints},
		{string(Traceability), &m.Traceability, PartPoints},
		{string(Understandability), &m.Understandability, PartPoints},
	}
}

// An AuditPart is one of an audit's four checks.
type AuditPart string

// The parts of an audit.
const (
	Integrity         AuditPart = "integrity"         // the hash matches the content
	Linkability       AuditPart = "linkability"       // each step's digits agree with its parents
	Traceability      AuditPart = "traceability"      // the DNA recomputes under a trusted signer, and copyright is stated
	Understandability AuditPart = "understandability" // each semantic field is present and valid
)

// An Audit is a signed verdict on one version. It is a leaf of the log, and no
// step in the object's chain. Audits are shared, and must not be modified.
type Audit struct {
	Marks
	Sum     Hash // the SHA-256 of [Audit.Record]
	Version *Version
	Auditor string
	Time    time.Time // the signer's claim
	Signer  ID

	Position int64 // among all leaves of the ledger
}

// Record returns the canonical text that is the audit's leaf in the log:
//
//	trustbench audit 1
//	version SHA-256      of the audited version's record
//	auditor NAME         percent-encoded
//	score 90
//	integrity 25
//	linkability 25
//	traceability 15
//	understandability 25
//	time 2027-01-02T15:04:05Z
//	signer ID
func (a *Audit) Record() []byte {
	t := canon.Text(AuditTag).HexLine("version", a.Version.Sum[:]).EscapedLine("auditor", a.Auditor)
	for _, m := range a.lines() {
		t = t.Line(m.name, strconv.Itoa(*m.points))
	}
	return t.TimeLine("time", a.Time).HexLine("signer", a.Signer[:])
}

// ParseAudit reads an audit's record. known holds the versions that it may be of.
func ParseAudit(record string, known map[Hash]*Version) (*Audit, error) {
	a := &Audit{Sum: sha256.Sum256([]byte(record))}
	r := canon.Reader{Rest: strings.TrimPrefix(record, AuditTag)}
	var sum Hash
	r.HexLine("version", sum[:])
	if a.Version = known[sum]; a.Version == nil {
		return nil, errors.New("audits a version that is not in the log")
	}
	a.Auditor = r.EscapedLine("auditor")
	for _, m := range a.lines() {
		points, _ := strconv.Atoi(r.Line(m.name))
		*m.points = max(0, min(points, m.most))
	}
	a.Time, _ = time.Parse(time.RFC3339, r.Line("time"))
	r.HexLine("signer", a.Signer[:])
	if string(a.Record()) != record {
		return nil, ErrMalformed
	}
	return a, nil
}
