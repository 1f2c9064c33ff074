package provenance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/history"
)

// AuditOptions adjusts [Ledger.Audit].
type AuditOptions struct {
	Auditor  string // who audits; the signer's fingerprint if empty
	Progress func(Progress)
}

// A Finding is a problem that cost points. It is mended by recording its Field, if
// it has one, and otherwise as its detail says.
type Finding struct {
	Problem
	Part    AuditPart
	Field   string // the metadata field that is unstated or invalid, such as "why"
	Example string // of a valid value, if the field has the wrong form
	Others  int    // how many more objects have the same problem
}

// The kinds of problem that only an audit reports.
const (
	Unlinked ProblemKind = "unlinked" // a step's digits contradict its parents
	Unstated ProblemKind = "unstated" // a metadata field is absent
	Invalid  ProblemKind = "invalid"  // a metadata field says nothing, or is no date
)

// An AuditReport is what [Ledger.Audit] found.
type AuditReport struct {
	Marks
	Objects  int       // the one at the path, and all beneath it
	Findings []Finding // in the order of the parts
	// Signed is the audit's leaf. It is nil if the ledger is broken, since
	// nothing is added to such a one.
	Signed *Audit
}

// Audit marks the file or folder at path, reading every byte of it, and signs
// the verdict. A folder's integrity is that of all it holds. Its other parts are
// the means over itself and every object beneath, rounded down.
func (l *Ledger) Audit(ctx context.Context, path string, options AuditOptions) (*AuditReport, error) {
	report, err := l.audit(ctx, path, options)
	if fault, ok := errors.AsType[*BrokenError](err); ok {
		fault.Path = cmp.Or(fault.Path, path)
		return &AuditReport{Findings: []Finding{{Problem: fault.Problem, Part: Traceability}}}, nil
	}
	return report, err
}

func (l *Ledger) audit(ctx context.Context, path string, options AuditOptions) (*AuditReport, error) {
	h, err := l.load(ctx, l.beneath(path))
	if err != nil {
		return nil, err
	}
	n, _, err := l.locate(h, path)
	if err != nil {
		return nil, err
	}
	subject := n.Current()
	if subject == nil {
		return nil, fmt.Errorf("%s: %w, or since moved or removed; record it first", path, ErrNotRecorded)
	}
	verified, err := l.verifyFiles(ctx, h, []string{path}, VerifyOptions{Scheme: Paper, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	_ = verified.inspection.save() // the commit below reports a workspace that cannot be written
	trusted, err := l.trustedKeys()
	if err != nil {
		return nil, err
	}
	report := markObjects(n, trusted)
	report.takeVerification(&verified.result)
	err = h.Commit(func(b *history.Batch) error {
		if n.Current() != subject {
			return fmt.Errorf("%s: it was recorded anew meanwhile; audit it again", path)
		}
		if err := b.Begin(); err != nil {
			return err
		}
		auditor := cmp.Or(strings.TrimSpace(options.Auditor), b.Signer().String())
		a := Audit{Marks: report.Marks, Version: subject, Auditor: auditor, Time: b.Now, Signer: b.Signer()}
		return b.Append(a.Record())
	})
	if err != nil {
		return nil, err
	}
	report.Signed = h.Audit(subject.Object)
	return report, h.KeepHead()
}

// takeVerification adds the two checks that can void the score, and sums it.
func (r *AuditReport) takeVerification(v *Verification) {
	r.Integrity = PartPoints
	var findings []Finding
	for _, p := range v.Problems {
		part, points := Integrity, &r.Integrity
		if p.Kind == Forged || p.Kind == UnknownSigner || p.Kind == RolledBack {
			part, points = Traceability, &r.Traceability
		}
		*points = 0
		p.Detail += remedy(p.Kind)
		findings = append(findings, Finding{Problem: p, Part: part})
	}
	if v.OK() {
		r.Score = r.Integrity + r.Linkability + r.Traceability + r.Understandability
	}
	r.Findings = append(findings, r.Findings...)
	order := []AuditPart{Integrity, Linkability, Traceability, Understandability}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return slices.Index(order, a.Part) - slices.Index(order, b.Part)
	})
}

// remedy completes the detail of a problem that does not say how to mend it.
func remedy(kind ProblemKind) string {
	switch kind {
	case Changed:
		return "; record the change, or restore the file"
	case New, Moved:
		return "; record its folder"
	case Unreadable:
		return "; make it readable, and audit again"
	case Forged, RolledBack:
		return "; restore the workspace from a backup"
	default:
		return ""
	}
}
