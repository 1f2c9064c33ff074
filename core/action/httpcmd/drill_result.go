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
		view.Sentence, view.Tables = r.bankSentence(), []action.Table{r.details(bankResult)}
		return view
	}
	var losses []string
	for _, scheme := range r.Schemes {
		lost, _ := r.loss(scheme)
		losses = append(losses, lost+" under "+string(scheme))
	}
	view.Sentence = fmt.Sprintf("In %s the bank lost %s.", action.Count(len(r.Drills)/len(r.Schemes), "drill"), strings.Join(losses, ", "))
	view.Tables = []action.Table{r.comparison()}
	return view
}

// loss returns the money that was lost under a scheme, as text, and in how many drills.
func (r *DrillReport) loss(scheme gateway.Scheme) (lost string, drills int) {
	var sum int64
	for _, outcome := range r.Under(scheme) {
		if sum += outcome.Lost; !outcome.Blocked {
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

func (r *DrillReport) details(result func(drill.Outcome) string) action.Table {
	return action.NewTable("Drills", []action.Column{action.Text("Drill"), action.Text("Result"), action.Text("What happened")}, r.Drills,
		func(o drill.Outcome) []string { return []string{o.Name, result(o), o.Detail} })
}

func (r *DrillReport) serviceView(view action.View) action.View {
	counts := make(map[drill.Verdict]int)
	for _, outcome := range r.Drills {
		counts[outcome.Verdict]++
	}
	applied := action.Count(counts[drill.Refused]+counts[drill.AcceptedAgain], "drill")
	view.Sentence = fmt.Sprintf("The service ran the original request, and let nothing through in the %s that applied.", applied)
	if view.Failed {
		view.Sentence = fmt.Sprintf("The service accepted a copied or altered request in %d of the %s that applied.", counts[drill.AcceptedAgain], applied)
	}
	if view.Failed && !r.Probed {
		view.Notes = []string{"An idempotent service may answer a copy with success and not run it. Give the drill a probe URL to judge by its state."}
	}
	view.Tables = []action.Table{r.details(func(o drill.Outcome) string { return string(o.Verdict) })}
	return view
}
