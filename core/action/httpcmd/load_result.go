package httpcmd

import (
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill/load"
	"github.com/trustbench/trustbench/core/view"
)

// LoadReport is the result of [Load].
type LoadReport struct {
	Connections int `json:"connections"`
	load.Report

	server string // its name
	scheme demo.Scheme
}

// View implements [action.Result].
func (r *LoadReport) View() view.View {
	statuses := slices.Sorted(maps.Keys(r.Statuses))
	unsuccessful := 0
	for _, status := range statuses {
		// Any other redirect, as to a login page, has not done what was asked.
		if status/100 != 2 && status != http.StatusSeeOther && status != http.StatusNotModified {
			unsuccessful += r.Statuses[status]
		}
	}
	v := view.View{
		Sentence: fmt.Sprintf("%s in %.1f s over %s: %s a second, half of them within %.2f ms.",
			view.Count(r.Requests, "answer"),
			r.ElapsedS, view.Count(r.Connections, "connection"), view.Figure(int(r.Rate+0.5)), r.Latency.P50),
		Basis: []string{r.server, r.scheme.Title(), "each request signed afresh"},
	}
	if failed := unsuccessful + r.Errors; failed > 0 {
		v.Verdict, v.Failed = view.Bad, true
		v.Sentence += " " + view.Count(failed, "request") + " did not succeed."
	}
	if unsuccessful > 0 {
		v.Notes = append(v.Notes, "The rate and latencies also count the answers that were no success.")
	}
	if r.scheme == demo.Paper {
		v.Notes = append(v.Notes, fmt.Sprintf("Under paper the demo bank holds each request for %s, "+
			"so that its race can be seen. This is not the scheme's own speed.", view.Span(demo.PaperPause)))
	}
	if r.Errors > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("%s got no full answer. The first failure was: %.200s.",
			view.Count(r.Errors, "attempt"), r.FirstError))
	}
	v.Tables = []view.Table{
		view.Facts("Latency",
			view.Fact{Name: "Mean (ms)", Value: view.Real(r.Latency.Mean, 2)},
			view.Fact{Name: "Median (ms)", Value: view.Real(r.Latency.P50, 2)},
			view.Fact{Name: "90th percentile (ms)", Value: view.Real(r.Latency.P90, 2)},
			view.Fact{Name: "99th percentile (ms)", Value: view.Real(r.Latency.P99, 2)},
			view.Fact{Name: "Slowest (ms)", Value: view.Real(r.Latency.Max, 2)}),
		view.NewTable("Answers", []view.Column{view.Figures("Status"), view.Words("Meaning"), view.Figures("Count")},
			statuses, func(status int) []view.Cell {
				return []view.Cell{plainInt(status), view.Text(http.StatusText(status)), view.Int(r.Statuses[status])}
			}),
	}
	return v
}
