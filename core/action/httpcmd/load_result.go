package httpcmd

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill/load"
	"github.com/trustbench/trustbench/core/view"
)

// LoadReport is the result of [Load].
type LoadReport struct {
	Connections int `json:"connections"`
	load.Report

	paused bool // the server was the embedded one, under the paper's scheme
}

// View implements [action.Result].
func (r *LoadReport) View() view.View {
	milliseconds := func(ms float64) string { return fmt.Sprintf("%.2f ms", ms) }
	statuses := slices.Sorted(maps.Keys(r.Statuses))
	unsuccessful := 0
	for _, status := range statuses {
		// Any other redirect, as to a login page, has not done what was asked.
		if status/100 != 2 && status != http.StatusSeeOther && status != http.StatusNotModified {
			unsuccessful += r.Statuses[status]
		}
	}
	v := view.View{
		Sentence: fmt.Sprintf("%s in %.1f s over %s: %s a second, half of them within %s.", view.Count(r.Requests, "answer"),
			r.ElapsedS, view.Count(r.Connections, "connection"), view.Figure(int(r.Rate+0.5)), milliseconds(r.Latency.P50)),
	}
	if failed := unsuccessful + r.Errors; failed > 0 {
		v.Failed = true
		v.Sentence += " " + view.Count(failed, "request") + " did not succeed."
	}
	if unsuccessful > 0 {
		v.Notes = append(v.Notes, "The rate and latencies also count the answers that were no success.")
	}
	if r.paused {
		v.Notes = append(v.Notes, fmt.Sprintf("Under paper the demo bank holds each request for %s, so that its race can be seen. This is not the scheme's own speed.", demo.PaperPause))
	}
	if r.Errors > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("%s got no full answer. The first failure was: %.200s.", view.Count(r.Errors, "attempt"), r.FirstError))
	}
	v.Tables = []view.Table{
		view.UntypedFacts("Latency",
			view.UntypedFact{Name: "Mean", Value: milliseconds(r.Latency.Mean)},
			view.UntypedFact{Name: "Median", Value: milliseconds(r.Latency.P50)},
			view.UntypedFact{Name: "90th percentile", Value: milliseconds(r.Latency.P90)},
			view.UntypedFact{Name: "99th percentile", Value: milliseconds(r.Latency.P99)},
			view.UntypedFact{Name: "Slowest", Value: milliseconds(r.Latency.Max)}),
		view.Untyped("Answers", []view.Column{view.Figures("Status"), view.Words("Meaning"), view.Figures("Count")}, statuses,
			func(status int) []string {
				return []string{strconv.Itoa(status), http.StatusText(status), view.Figure(r.Statuses[status])}
			}),
	}
	return v
}
