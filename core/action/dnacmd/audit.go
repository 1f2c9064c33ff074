package dnacmd

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Audit is dna audit.
type Audit struct {
	Path    string `arg:"" path:"in" help:"A recorded file or folder."`
	Auditor string `placeholder:"NAME" help:"Who audits. Without it, the fingerprint of our key."`
}

// Audited is the result of dna audit. Auditor, Hash and Time are those of the
// signed leaf, and absent if the ledger is too broken to take one.
type Audited struct {
	Name
	provenance.Marks
	Objects  int       `json:"objects"`
	Problems []Finding `json:"problems"`
	Auditor  string    `json:"auditor,omitempty"`
	Hash     string    `json:"audit_hash,omitempty"`
	Time     time.Time `json:"time,omitzero"`
}

// A Finding is a problem that cost points in one part of an audit.
type Finding struct {
	Problem
	Part provenance.AuditPart `json:"part"`

	Field   string `json:"-"` // the metadata field to record, if that mends it
	Summary string `json:"-"` // Detail without any flag
}

// findingOf words a finding. Scripts read its detail, which names the flag that mends it.
func findingOf(f provenance.Finding) Finding {
	var flag, rest string
	if f.Field != "" {
		flag = "; record it with --" + f.Field
	}
	if f.Example != "" {
		rest = ", as in " + f.Example
	}
	if f.Others > 0 {
		rest += fmt.Sprintf(" (and likewise for %d more)", f.Others)
	}
	worded := Finding{Problem: problemOf(f.Problem), Part: f.Part, Field: f.Field}
	worded.Summary = worded.Detail + rest
	worded.Detail += flag + rest
	return worded
}

// Title implements [action.Action].
func (a *Audit) Title() string { return "An audit of " + subject(a.Path) }

// Run implements [action.Of].
func (a *Audit) Run(ctx context.Context, env *action.Env) (*Audited, error) {
	options := provenance.AuditOptions{Auditor: a.Auditor, Progress: progress(env, "Auditing")}
	report, err := OpenLedger(env, a.Path).Audit(ctx, a.Path, options)
	if err != nil {
		return nil, err
	}
	r := &Audited{Name: nameOf(resolve(env, a.Path)), Marks: report.Marks, Objects: report.Objects}
	r.Problems = each(report.Findings, findingOf)
	if leaf := report.Signed; leaf != nil {
		r.Auditor, r.Hash, r.Time = jsonText(leaf.Auditor), leaf.Sum.String(), leaf.Time
	}
	return r, nil
}

// View implements [action.Result].
func (a *Audited) View() view.View {
	part := func(name string, points int) view.Fact {
		return view.Fact{
			Name: name, Value: view.Number(float64(points), fmt.Sprintf("%d of %d", points, provenance.PartPoints)),
		}
	}
	short := Scope{a.Path()}.shortener()
	columns := []view.Column{view.Words("Path"), view.Words("Part"), view.Words("Problem")}
	return view.View{
		Verdict:  a.verdict(),
		Sentence: a.sentence(),
		Basis:    a.basis(),
		Failed:   a.Score == 0,
		Notes:    a.notes(),
		Remedies: a.remedies(),
		Tables: []view.Table{
			view.Facts("Parts", part("Integrity", a.Integrity), part("Linkability", a.Linkability),
				part("Traceability", a.Traceability), part("Understandability", a.Understandability)),
			view.NewTable("Problems", columns, a.Problems, func(f Finding) []view.Cell {
				return []view.Cell{view.Text(short(f.Name)), view.Text(string(f.Part)), view.Text(f.Summary)}
			}),
		},
	}
}

func (a *Audited) verdict() view.Verdict {
	verdict := view.Good
	if a.Score == 0 {
		verdict = view.Bad
	}
	for _, f := range a.Problems {
		verdict = max(verdict, VerdictOf(f.Kind))
	}
	return verdict
}

func (a *Audited) basis() []string {
	if a.Hash == "" {
		return []string{"the ledger alone", "no file read"}
	}
	return []string{view.Count(a.Objects, "object"), "every byte read", "signed into the log"}
}

// remedies names each metadata field that some object lacks.
func (a *Audited) remedies() []view.Remedy {
	var fields []string
	for _, f := range a.Problems {
		if f.Field != "" && !slices.Contains(fields, f.Field) {
			fields = append(fields, f.Field)
		}
	}
	if fields == nil {
		return nil
	}
	return []view.Remedy{{
		Goal:    "mend the metadata",
		Flag:    "record it with --" + strings.Join(fields, ", --"),
		Control: "press Metadata… and fill in " + strings.Join(fields, ", "),
	}}
}

func (a *Audited) sentence() string {
	scores := fmt.Sprintf("%s scores %d of %d", filepath.Base(a.Path()), a.Score, 4*provenance.PartPoints)
	switch {
	case len(a.Problems) == 0:
		return scores + "."
	case a.Score == 0:
		return scores + ": " + summarise([]Problem{a.Problems[0].Problem}) + "."
	}
	return scores + ", with " + view.Count(len(a.Problems), "problem") + " to mend."
}

func (a *Audited) notes() (notes []string) {
	if a.Score == 0 {
		notes = append(notes, "A failed integrity or DNA check makes the score 0, whatever else is filled in.")
	}
	if a.Objects > 1 {
		notes = append(notes,
			"The marks are over "+view.Count(a.Objects, "object")+": the folder and all that it holds.")
	}
	if a.Hash == "" {
		return append(notes, "The audit was not signed, since the log cannot be believed.")
	}
	return append(notes, "Signed into the log, with "+a.Auditor+" as the auditor.")
}
