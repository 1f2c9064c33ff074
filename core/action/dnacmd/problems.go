package dnacmd

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// A Problem is something that stands between a path and a pass.
type Problem struct {
	Name
	Kind   provenance.ProblemKind `json:"kind"`
	Detail string                 `json:"detail"`
	From   Name                   `json:"from,omitzero"`    // where a moved file was recorded
	Reason string                 `json:"reason,omitempty"` // why a corrupt or suspect file is held
	// GoodCopy names a copy that had the file intact when it was last checked.
	GoodCopy string `json:"good_copy,omitempty"`
}

func problemOf(p provenance.Problem) Problem {
	if p.InLedger {
		p.Detail = view.Explain(action.CheckWorkspace().For(errors.New(p.Detail)), view.Terminal)
	}
	return Problem{
		Name: nameOf(p.Path), Kind: p.Kind, Detail: jsonText(p.Detail), From: nameOf(p.From),
		Reason:   jsonText(p.Reason),
		GoodCopy: jsonText(p.GoodCopy),
	}
}

// VerdictOf is bad for a problem that shows damage, loss or tampering, and open for
// one that leaves the question unanswered.
func VerdictOf(kind provenance.ProblemKind) view.Verdict {
	switch kind {
	case provenance.Changed, provenance.Corrupt, provenance.Missing, provenance.Forged, provenance.RolledBack,
		provenance.Unlinked:
		return view.Bad
	default:
		return view.Open
	}
}

// worst lowers a verdict to that of the gravest problem.
func worst(verdict view.Verdict, problems []Problem) view.Verdict {
	for _, p := range problems {
		verdict = max(verdict, VerdictOf(p.Kind))
	}
	return verdict
}

// predicate says what is wrong with one path, to follow its name.
func predicate(kind provenance.ProblemKind) string {
	switch kind {
	case provenance.Changed:
		return "has changed"
	case provenance.New:
		return "was never recorded"
	case provenance.Unmounted:
		return "is not mounted"
	case provenance.Shared:
		return "is no second copy"
	case provenance.Moved:
		return "was moved"
	case provenance.Conflict:
		return "was edited on both sides"
	case provenance.UnknownSigner:
		return "has no trusted signer"
	case provenance.RolledBack:
		return "has a history that was rolled back"
	default:
		return "is " + string(kind)
	}
}

// summarise names one or two problems, and counts more by kind.
func summarise(problems []Problem) string {
	var parts []string
	if len(problems) <= 2 {
		short := func(n Name) string { return filepath.Base(n.Path()) }
		if len(problems) == 2 && short(problems[0].Name) == short(problems[1].Name) {
			short = Scope(each(problems, Problem.Path)).shortener()
		}
		for _, p := range problems {
			parts = append(parts, short(p.Name)+" "+predicate(p.Kind))
		}
		return strings.Join(parts, " and ")
	}
	var kinds []provenance.ProblemKind
	counts := map[provenance.ProblemKind]int{}
	for _, p := range problems {
		counts[p.Kind]++
		if counts[p.Kind] == 1 {
			kinds = append(kinds, p.Kind)
		}
	}
	for _, kind := range kinds {
		parts = append(parts, view.Figure(counts[kind])+" "+string(kind))
	}
	return view.Count(len(problems), "problem") + " (" + strings.Join(parts, ", ") + ")"
}

func problemTable(scope Scope, problems []Problem) view.Table {
	short := scope.shortener()
	columns := []view.Column{view.Words("Path"), view.Words("Problem"), view.Words("Detail")}
	return view.NewTable("Problems", columns, problems, func(p Problem) []view.Cell {
		return []view.Cell{view.Text(short(p.Name)), view.Text(string(p.Kind)), view.Text(p.Detail)}
	})
}

func problemsOf(found []provenance.Problem) []Problem { return each(found, problemOf) }
