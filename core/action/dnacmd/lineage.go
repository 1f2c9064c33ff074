package dnacmd

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Lineage is dna lineage.
type Lineage struct {
	A string `arg:"" path:"name" help:"A recorded file or folder. It need not exist any more."`
	B string `arg:"" path:"name" help:"Another."`
}

// Kinship is the result of dna lineage.
type Kinship struct {
	Relation provenance.Relation `json:"relation"` // of A to B
	Path     []Step              `json:"path"`     // from A to B, both included
	Inferred bool                `json:"inferred"` // a link on the path is
	// PaperTest is the answer of the paper's own test, if both have its scheme.
	PaperTest provenance.Relation `json:"paper_test,omitempty"`

	Lineage provenance.Lineage `json:"-"` // with the graph to draw
}

// Title implements [action.Action].
func (l *Lineage) Title() string { return "The lineage of " + subject(l.A) + " and " + subject(l.B) }

// Run implements [action.Of].
func (l *Lineage) Run(ctx context.Context, env *action.Env) (*Kinship, error) {
	found, err := OpenLedger(env, l.A, l.B).Lineage(ctx, l.A, l.B)
	if err != nil {
		return nil, err
	}
	return &Kinship{
		Relation: found.Relation, Path: each(found.Path, stepOf), Inferred: found.Inferred(),
		PaperTest: found.PaperRelation(), Lineage: found,
	}, nil
}

// View implements [action.Result].
func (k *Kinship) View() view.View {
	scope := Scope{k.Lineage.A.Path, k.Lineage.B.Path}
	short := scope.shortener()
	var notes []string
	if k.Inferred {
		notes = append(notes, "A link marked inferred was found by equal content; nobody named that parent.")
	}
	if k.PaperTest != "" {
		notes = append(notes, k.paperNote())
	}
	return view.View{
		Sentence: k.sentence(short(nameOf(k.Lineage.A.Path)), short(nameOf(k.Lineage.B.Path))),
		Basis:    []string{"along recorded parents", "from the ledger alone"},
		Notes:    notes,
		Stages:   []view.Stage{lineagePicture(k.Lineage)},
		Tables:   []view.Table{stepTable("From one to the other", scope, k.Path)},
	}
}

func (k *Kinship) sentence(a, b string) string {
	steps := view.Count(len(k.Path)-1, "step")
	switch k.Relation {
	case provenance.Same:
		return fmt.Sprintf("%s and %s are the same version of one object.", a, b)
	case provenance.Ancestor:
		return fmt.Sprintf("%s is an ancestor of %s, %s back.", a, b, steps)
	case provenance.Descendant:
		return fmt.Sprintf("%s is a descendant of %s, %s on.", a, b, steps)
	case provenance.Related:
		cversion, _ := k.Lineage.Common.Numbers()
		return fmt.Sprintf("%s and %s are related: both come from version %s of %s.",
			a, b, Brief(cversion), filepath.Base(k.Lineage.Common.Path))
	default:
		return fmt.Sprintf("%s and %s are unrelated: they share no recorded ancestor.", a, b)
	}
}

func (k *Kinship) paperNote() string {
	switch {
	case k.PaperTest == k.Relation:
		return "The paper's test, which goes back through the DNA, agrees."
	case k.PaperTest != provenance.Unrelated:
		return fmt.Sprintf("The paper's test says %q: it cannot tell apart objects "+
			"that took the same steps through the same contents.", k.PaperTest)
	case k.Relation == provenance.Related:
		return "The paper's test agrees that neither comes from the other; it does not look for a shared ancestor."
	}
	return "The paper's test does not confirm it: going back does not reach the recorded DNA."
}
