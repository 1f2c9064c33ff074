package httpcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
)

// DrillReport is the result of [Drill].
type DrillReport struct {
	// Schemes are those that the demo banks ran under; none for the user's own service.
	Schemes []demo.Scheme `json:"schemes,omitempty"`
	// Drills holds every drill of the first scheme, then the same for the next.
	Drills []drill.Outcome `json:"drills"`
	Probed bool            `json:"probed,omitempty"` // judged by the service's state
	*Audit                 // nil for the demo banks

	inRedis bool
	offered int // how many drills the demo banks could have been given
	// inScenario says that a step asks about the chosen drills alone, and not whether the scheme is sound.
	inScenario bool
}

// under returns the outcomes for one scheme.
func (r *DrillReport) under(scheme demo.Scheme) []drill.Outcome {
	return slices.DeleteFunc(slices.Clone(r.Drills), func(o drill.Outcome) bool { return o.Scheme != scheme })
}

// View implements [action.Result].
func (r *DrillReport) View() view.View {
	if r.Audit != nil {
		return r.serviceView()
	}
	v, chosen, all := r.viewOfChosen(), len(r.Drills)/len(r.Schemes), r.offered
	if v.Verdict == view.Good && chosen < all && !r.inScenario {
		v.Verdict = view.Open
		v.Sentence += " Not chosen: " + view.Count(all-chosen, "other drill") + "."
	}
	return v
}

func (r *DrillReport) viewOfChosen() view.View {
	var v view.View
	for _, outcome := range r.Drills {
		v.Verdict, v.Failed = max(v.Verdict, verdictOf(outcome)), v.Failed || !outcome.Blocked
	}
	v.Basis, v.Stages = r.bankBasis(), r.bankPictures()
	if len(r.Schemes) == 1 {
		v.Sentence, v.Tables = r.bankSentence()+r.inconclusive(), []view.Table{details(r.Drills)}
		return v
	}
	v.Sentence, v.Tables = r.comparisonSentence()+r.inconclusive(), []view.Table{r.comparison(), r.reasons()}
	return v
}

// verdictOf says what one drill means for the defender.
func verdictOf(o drill.Outcome) view.Verdict {
	switch o.Verdict {
	case drill.AcceptedAgain:
		return view.Bad
	case drill.Refused:
		return view.Good
	}
	return view.Open
}

func (r *DrillReport) bankBasis() []string {
	basis := []string{
		fmt.Sprintf("%d of %s", len(r.Drills)/len(r.Schemes), view.Count(r.offered, "drill")),
		"a fresh demo bank for each", "judged by its balances",
	}
	if r.inRedis {
		basis = append(basis, "cache in Redis")
	}
	return basis
}

// loss returns the money that was lost under a scheme, as text, and in how many drills.
func (r *DrillReport) loss(scheme demo.Scheme) (lost string, drills int) {
	var sum int64
	for _, outcome := range r.under(scheme) {
		sum += outcome.Lost
		if outcome.Verdict == drill.AcceptedAgain {
			drills++
		}
	}
	if drills == 0 {
		return "nothing", 0
	}
	return view.Figure(sum), drills
}

func (r *DrillReport) bankSentence() string {
	scheme, all := r.Schemes[0], view.Count(len(r.Drills), "drill")
	lost, failed := r.loss(scheme)
	if failed == 0 {
		return fmt.Sprintf("Under %s the bank lost nothing in %s.", scheme, all)
	}
	return fmt.Sprintf("Under %s the bank lost %s, in %d of %s.", scheme, lost, failed, all)
}

// bankResult says in a word or two how a drill against a demo bank ended.
func bankResult(o drill.Outcome) string {
	switch o.Verdict {
	case drill.Refused:
		return "blocked"
	case drill.NotApplicable:
		return "not tried"
	case drill.AcceptedAgain:
		return "lost " + view.Figure(o.Lost)
	}
	return string(o.Verdict)
}

// Story says what happened in a drill.
func Story(o drill.Outcome) string {
	return strings.TrimSpace(view.SpellDurations(o.Detail) + " " + o.Why)
}

// comparison has a row for each drill and a column for each scheme.
func (r *DrillReport) comparison() view.Table {
	rows := len(r.Drills) / len(r.Schemes)
	columns := []view.Column{view.Words("Drill")}
	for _, scheme := range r.Schemes {
		columns = append(columns, view.Words(string(scheme)))
	}
	return view.Table{Title: "Drills", Columns: columns, Len: rows, Row: func(i int) []view.Cell {
		row := []view.Cell{view.Text(r.Drills[i].Name)}
		for ; i < len(r.Drills); i += rows {
			row = append(row, view.Text(bankResult(r.Drills[i])))
		}
		return row
	}}
}

func details(outcomes []drill.Outcome) view.Table {
	columns := []view.Column{view.Words("Drill"), view.Words("Result"), view.Words("What happened")}
	return view.NewTable("Drills", columns, outcomes, func(o drill.Outcome) []view.Cell {
		return []view.Cell{view.Text(o.Name), view.Text(bankResult(o)), view.Text(Story(o))}
	})
}

func countVerdicts(outcomes []drill.Outcome) map[drill.Verdict]int {
	counts := make(map[drill.Verdict]int)
	for _, outcome := range outcomes {
		counts[outcome.Verdict]++
	}
	return counts
}

// inconclusive returns the sentence, if any, that counts the drills which decided nothing.
func (r *DrillReport) inconclusive() string {
	switch n := countVerdicts(r.Drills)[drill.Inconclusive]; n {
	case 0:
		return ""
	case 1:
		return " 1 was inconclusive."
	default:
		return fmt.Sprintf(" %d were inconclusive.", n)
	}
}
