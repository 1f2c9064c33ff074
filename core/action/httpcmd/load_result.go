package httpcmd

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/drill/load"
	"github.com/trustbench/trustbench/core/gateway"
)

// LoadReport is the result of [Load].
type LoadReport struct {
	Connections int `json:"connections"`
	load.Report

	paused bool // the server was the embedded one, under the paper's scheme
}

// View implements [action.Result].
func (r *LoadReport) View() action.View {
	milliseconds := func(ms float64) string { return fmt.Sprintf("%.2f ms", ms) }
	statuses := slices.Sorted(maps.Keys(r.Statuses))
	unsuccessful := 0
	for _, status := range statuses {
		// Any other redirect, as to a login page, has not done what was asked.
		if status/100 != 2 && status != http.StatusSeeOther && status != http.StatusNotModified {
			unsuccessful += r.Statuses[status]
		}
	}
	view := action.View{
		Sentence: fmt.Sprintf("%s in %.1f s over %s: %s a second, half of them within %s.", action.Count(r.Requests, "answer"),
			r.ElapsedS, action.Count(r.Connections, "connection"), action.Figure(int(r.Rate+0.5)), milliseconds(r.Latency.P50)),
	}
	if failed := unsuccessful + r.Errors; failed > 0 {
		view.Failed = true
		view.Sentence += " " + action.Count(failed, "request") + " did not succeed."
	}
	if unsuccessful > 0 {
		view.Notes = append(view.Notes, "The rate and latencies also count the answers that were no success.")
	}
	if r.paused {
		view.Notes = append(view.Notes, fmt.Sprintf("Under paper the demo bank holds each request for %s, so that its race can be seen. This is not the scheme's own speed.", gateway.PaperPause))
	}
	if r.Errors > 0 {
		view.Notes = append(view.Notes, fmt.Sprintf("%s got no full answer. The first failure was: %.200s.", action.Count(r.Errors, "attempt"), r.FirstError))
	}
	view.Tables = []action.Table{
		action.Facts("Latency",
			action.Fact{Name: "Mean", Value: milliseconds(r.Latency.Mean)},
			action.Fact{Name: "Median", Value: milliseconds(r.Latency.P50)},
			action.Fact{Name: "90th percentile", Value: milliseconds(r.Latency.P90)},
			action.Fact{Name: "99th percentile", Value: milliseconds(r.Latency.P99)},
			action.Fact{Name: "Slowest", Value: milliseconds(r.Latency.Max)}),
		action.NewTable("Answers", []action.Column{action.Number("Status"), action.Text("Meaning"), action.Number("Count")}, statuses,
			func(status int) []string {
				return []string{strconv.Itoa(status), http.StatusText(status), action.Figure(r.Statuses[status])}
			}),
	}
	return view
}
