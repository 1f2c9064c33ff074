package dnacmd

import (
	"context"
	"fmt"
	"path/filepath"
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
}

// Title implements [action.Action].
func (*Audit) Title() string { return "An audit" }

// Run implements [action.Of].
func (a *Audit) Run(ctx context.Context, env *action.Env) (*Audited, error) {
	options := provenance.AuditOptions{Auditor: a.Auditor, Progress: progress(env, "Auditing")}
	report, err := OpenLedger(env, a.Path).Audit(ctx, a.Path, options)
	if err != nil {
		return nil, err
	}
	r := &Audited{Name: nameOf(resolve(env, a.Path)), Marks: report.Marks, Objects: report.Objects, Problems: []Finding{}}
	for _, f := range report.Findings {
		r.Problems = append(r.Problems, Finding{problemOf(f.Problem), f.Part})
	}
	if leaf := report.Signed; leaf != nil {
		r.Auditor, r.Hash, r.Time = jsonText(leaf.Auditor), leaf.Sum.String(), leaf.Time
	}
	return r, nil
}

// View implements [action.Result].
func (a *Audited) View() view.View {
	part := func(name string, points int) view.UntypedFact {
		return view.UntypedFact{Name: name, Value: fmt.Sprintf("%d of %d", points, provenance.PartPoints)}
	}
	short := Scope{a.Path()}.shortener()
	columns := []view.Column{view.Words("Path"), view.Words("Part"), view.Words("Problem, and how to mend it")}
	return view.View{
		Sentence: a.sentence(),
		Failed:   a.Score == 0,
		Notes:    a.notes(),
		Tables: []view.Table{
			view.UntypedFacts("Parts", part("Integrity", a.Integrity), part("Linkability", a.Linkability),
				part("Traceability", a.Traceability), part("Understandability", a.Understandability)),
			view.Untyped("Problems", columns, a.Problems, func(f Finding) []string {
				return []string{short(f.Name), string(f.Part), f.Detail}
			}),
		},
	}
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
		notes = append(notes, "The marks are over "+view.Count(a.Objects, "object")+": the folder and all that it holds.")
	}
	if a.Hash == "" {
		return append(notes, "The audit was not signed, since the log cannot be believed.")
	}
	return append(notes, "Signed into the log, with "+a.Auditor+" as the auditor.")
}
