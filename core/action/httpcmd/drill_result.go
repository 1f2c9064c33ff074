package httpcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/gateway"
)

// DrillReport is the result of [Drill].
type DrillReport struct {
	// Schemes are those that the demo banks ran under; none for the user's own service.
	Schemes []gateway.Scheme `json:"schemes,omitempty"`
	// Drills holds every drill of the first scheme, then the same for the next.
	Drills []drill.Outcome `json:"drills"`
	Probed bool            `json:"probed,omitempty"` // judged by the service's state
}

// Under returns the outcomes for one scheme.
func (r *DrillReport) Under(scheme gateway.Scheme) []drill.Outcome {
	return slices.DeleteFunc(slices.Clone(r.Drills), func(o drill.Outcome) bool { return o.Scheme != scheme })
}

// View implements [action.Result].
func (r *DrillReport) View() action.View {
	view := action.View{Failed: slices.ContainsFunc(r.Drills, func(o drill.Outcome) bool { return !o.Blocked })}
	if len(r.Schemes) == 0 {
		return r.serviceView(view)
	}
	if len(r.Schemes) == 1 {
		view.Sentence, view.Tables = r.bankSentence()+r.inconclusive(), []action.Table{details(r.Drills, bankResult)}
		return view
	}
	var losses []string
	for _, scheme := range r.Schemes {
		lost, _ := r.loss(scheme)
		losses = append(losses, lost+" under "+string(scheme))
	}
	view.Sentence = fmt.Sprintf("In %s the bank lost %s.", action.Count(len(r.Drills)/len(r.Schemes), "drill"), strings.Join(losses, ", "))
	view.Sentence += r.inconclusive()
	view.Tables = []action.Table{r.comparison()}
	return view
}

// loss returns the money that was lost under a scheme, as text, and in how many drills.
func (r *DrillReport) loss(scheme gateway.Scheme) (lost string, drills int) {
	var sum int64
	for _, outcome := range r.Under(scheme) {
		sum += outcome.Lost
		if outcome.Verdict == drill.AcceptedAgain {
			drills++
		}
	}
	if drills == 0 {
		return "nothing", 0
	}
	return action.Figure(sum), drills
}

func (r *DrillReport) bankSentence() string {
	scheme, all := r.Schemes[0], action.Count(len(r.Drills), "drill")
	lost, failed := r.loss(scheme)
	if failed == 0 {
		return fmt.Sprintf("Under %s the bank lost nothing in %s.", scheme, all)
	}
	return fmt.Sprintf("Under %s the bank lost %s, in %d of %s.", scheme, lost, failed, all)
}

func bankResult(o drill.Outcome) string {
	if o.Blocked {
		return "blocked"
	}
	if o.Verdict == drill.Inconclusive {
		return string(o.Verdict)
	}
	return "lost " + action.Figure(o.Lost)
}

// comparison has a row for each drill and a column for each scheme.
func (r *DrillReport) comparison() action.Table {
	rows := len(r.Drills) / len(r.Schemes)
	columns := []action.Column{action.Text("Drill"), action.Text("Attack")}
	for _, scheme := range r.Schemes {
		columns = append(columns, action.Text(string(scheme)))
	}
	return action.Table{Title: "Drills", Columns: columns, Len: rows, Row: func(i int) []string {
		row := []string{r.Drills[i].Name, r.Drills[i].Title}
		for ; i < len(r.Drills); i += rows {
			row = append(row, bankResult(r.Drills[i]))
		}
		return row
	}}
}

func details(outcomes []drill.Outcome, result func(drill.Outcome) string) action.Table {
	columns := []action.Column{action.Text("Drill"), action.Text("Result"), action.Text("What happened")}
	return action.NewTable("Drills", columns, outcomes, func(o drill.Outcome) []string { return []string{o.Name, result(o), o.Detail} })
}

// WorstFirst returns the outcomes in the order in which they need attention.
func (r *DrillReport) WorstFirst() []drill.Outcome {
	order := []drill.Verdict{drill.AcceptedAgain, drill.Inconclusive, drill.Refused, drill.NotApplicable}
	return slices.SortedStableFunc(slices.Values(r.Drills), func(a, b drill.Outcome) int {
		return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict)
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

func (r *DrillReport) serviceView(view action.View) action.View {
	counts := countVerdicts(r.Drills)
	tried := action.Count(len(r.Drills)-counts[drill.NotApplicable], "drill")
	switch lost, undecided := counts[drill.AcceptedAgain], counts[drill.Inconclusive]; {
	case lost > 0:
		view.Sentence = fmt.Sprintf("The service accepted a copied or altered request in %d of the %s tried.%s", lost, tried, r.inconclusive())
	case undecided > 0:
		view.Sentence = fmt.Sprintf("Inconclusive: a copy may have run in %d of the %s tried.", undecided, tried)
	default:
		view.Sentence = fmt.Sprintf("The service refused every copy in the %s tried.", tried)
	}
	if n := counts[drill.NotApplicable]; n > 0 {
		view.Sentence += fmt.Sprintf(" %d more could not be tried.", n)
	}
	if counts[drill.AcceptedAgain] > 0 && !r.Probed {
		view.Notes = []string{"An idempotent service may answer a copy with success and not run it. Give the drill a probe URL to judge by its state."}
	} else if view.Failed && !r.Probed {
		view.Notes = []string{"A service may run a copy and then fail. Give the drill a probe URL to judge by its state."}
	}
	view.Tables = []action.Table{details(r.WorstFirst(), func(o drill.Outcome) string { return string(o.Verdict) })}
	return view
}
