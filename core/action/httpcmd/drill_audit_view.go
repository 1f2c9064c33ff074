package httpcmd

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
)

// WorstFirst returns the outcomes in the order in which they need attention.
func (r *DrillReport) WorstFirst() []drill.Outcome {
	order := []drill.Verdict{drill.AcceptedAgain, drill.Inconclusive, drill.Refused, drill.NotApplicable}
	return slices.SortedStableFunc(slices.Values(r.Drills), func(a, b drill.Outcome) int {
		return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict)
	})
}

func (r *DrillReport) serviceView(v view.View) view.View {
	counts := countVerdicts(r.Drills)
	tried := view.Count(len(r.Drills)-counts[drill.NotApplicable], "drill")
	switch lost, undecided := counts[drill.AcceptedAgain], counts[drill.Inconclusive]; {
	case lost > 0:
		v.Sentence = fmt.Sprintf("The service accepted a copied or altered request in %d of the %s tried.%s", lost,
			tried, r.inconclusive())
	case undecided > 0:
		v.Sentence = fmt.Sprintf("Inconclusive: a copy may have run in %d of the %s tried.", undecided, tried)
	default:
		v.Sentence = fmt.Sprintf("The service refused every copy in the %s tried.", tried)
	}
	if n := counts[drill.NotApplicable]; n > 0 {
		v.Sentence += fmt.Sprintf(" %d more could not be tried.", n)
	}
	judgedBy := "judged by its answers"
	if r.Probed {
		judgedBy = "judged by a probe of its state"
	}
	v.Basis = []string{r.service, tried + " tried", judgedBy}
	if v.Failed && !r.Probed {
		v.Notes = []string{"A service may run a copy and then fail."}
		if v.Verdict == view.Bad {
			v.Notes = []string{"An idempotent service may answer a copy with success and not run it."}
		}
		v.Remedies = []view.Remedy{{Goal: "judge by its state", Flag: "give --probe URL", Control: "fill in Probe"}}
	}
	v.Tables = []view.Table{details(r.WorstFirst(), func(o drill.Outcome) string { return string(o.Verdict) })}
	return v
}
