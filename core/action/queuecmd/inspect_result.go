package queuecmd

import (
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// InspectResult is what a trace holds. Rates are in requests a second.
type InspectResult struct {
	TraceFacts
	MeanRate float64       `json:"mean_rate"` // 0 if all arrive at one instant
	PeakRate float64       `json:"peak_rate"`
	PeakTime time.Time     `json:"peak_time"`
	Service  *ServiceTimes `json:"service_ms"` // nil if the trace has none
	Untimed  int           `json:"untimed_requests"`
	Clients  int           `json:"clients"` // keys, or else addresses
	Busiest  []ClientCount `json:"busiest_clients"`
	Rules    []RuleMatches `json:"rules"`

	size     string   // how many requests, over how long
	notes    []string // on how its times were read
	arrivals chart.Chart
}

// ServiceTimes sum up those that a trace records, in milliseconds.
type ServiceTimes struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P99  float64 `json:"p99"`
}

// ClientCount is a key or an address, and how many requests came from it.
type ClientCount struct {
	Name     string `json:"name"`
	Requests int    `json:"requests"`
}

// RuleMatches counts the requests for which a rule is the first of its list to match.
type RuleMatches struct {
	Name    string   `json:"name"`
	List    string   `json:"list"`
	Matches int      `json:"matches"`
	Missing []string `json:"missing,omitempty"` // fields that no request has, and that no earlier rule looks at
}

// View implements [action.Result]. What a trace holds is a plain fact, and so is never good.
// It is open where the trace may lack requests, or a rule has none.
func (r *InspectResult) View() view.View {
	idle := slices.DeleteFunc(slices.Clone(r.Rules), func(rule RuleMatches) bool { return rule.Matches > 0 })
	v := view.View{
		Sentence: "The trace is " + formatWords(r.Format) + ", with " + r.size + ".",
		Basis:    r.basis(),
		Notes:    slices.Concat(r.gapNotes(), idleNotes(idle), r.leftOutNotes(), r.notes),
		Tables:   []view.Table{r.figures()}, Charts: []chart.Chart{r.arrivals},
	}
	if r.Service == nil {
		v.Remedies = append(v.Remedies, serviceRemedy("replay it"))
	}
	v = r.withGaps(v)
	switch {
	case len(idle) == 1:
		v.Verdict = view.Open
		v.Sentence += fmt.Sprintf(" Rule %q matches no request.", idle[0].Name)
	case len(idle) > 1:
		v.Verdict = view.Open
		v.Sentence += " " + view.Count(len(idle), "rule") + " match no request."
	}
	if len(r.Busiest) > 0 {
		v.Tables = append(v.Tables, r.clientTable())
	}
	if len(r.Rules) > 0 {
		v.Tables = append(v.Tables, r.ruleTable())
	}
	return v
}

func (r *InspectResult) basis() []string {
	rate := "peak " + stage.ThreeDigits(r.PeakRate) + " a second"
	basis := []string{rate + view.When(r.MeanRate > 0, ", mean "+stage.ThreeDigits(r.MeanRate)), "no service times"}
	if s := r.Service; s != nil {
		basis[1] = "mean service time " + stage.ThreeDigits(s.Mean) + " ms, p99 " + stage.ThreeDigits(s.P99) + " ms"
	}
	if r.Clients > 0 {
		basis = append(basis, view.Count(r.Clients, "client"))
	}
	return basis
}

// idleNotes say why rules match nothing, as far as that is known.
func idleNotes(idle []RuleMatches) (notes []string) {
	const most = 5
	for _, rule := range idle {
		for _, field := range rule.Missing {
			notes = append(notes, fmt.Sprintf("Rule %q looks at %q, which the trace does not give, "+
				"so a replay refuses these rules.", rule.Name, field))
		}
	}
	if len(idle) > 0 && len(notes) == 0 {
		return []string{"A request counts only for the first rule of each list that it matches."}
	}
	return notes[:min(len(notes), most)]
}

func clockTime(t time.Time) string { return t.Format("2006-01-02 15:04:05.999 UTC") }

func (r *InspectResult) figures() view.Table {
	var facts []view.Fact
	add := func(name string, value view.Cell) { facts = append(facts, view.Fact{Name: name, Value: value}) }
	amount := func(value float64, unit string) view.Cell {
		return view.Number(value, stage.ThreeDigits(value)+" "+unit)
	}
	add("Format", view.Text(string(r.Format)))
	add("Requests", view.Int(r.Requests))
	add("Skipped lines", view.Int(r.SkippedLines))
	add("First arrival", view.Text(clockTime(r.FirstTime)))
	add("Last arrival", view.Text(clockTime(r.LastTime)))
	if r.MeanRate > 0 {
		add("Mean rate", amount(r.MeanRate, "a second"))
	}
	add("Peak rate", amount(r.PeakRate, "a second"))
	add("Peak from", view.Text(clockTime(r.PeakTime)))
	if r.Service != nil {
		add("Mean service time", amount(r.Service.Mean, "ms"))
		add("p50 service time", amount(r.Service.P50, "ms"))
		add("p99 service time", amount(r.Service.P99, "ms"))
	} else {
		add("Service times", view.Text("none found"))
	}
	if r.Clients > 0 {
		add("Clients", view.Int(r.Clients))
	}
	return view.Facts("Figures", facts...)
}

func (r *InspectResult) share(requests int) view.Cell {
	return view.Share(float64(requests) / float64(r.Requests))
}

func (r *InspectResult) clientTable() view.Table {
	columns := []view.Column{view.Words("Client"), view.Figures("Requests"), view.Figures("Share")}
	return view.NewTable("Busiest clients", columns, r.Busiest, func(c ClientCount) []view.Cell {
		return []view.Cell{view.Text(c.Name), view.Int(c.Requests), r.share(c.Requests)}
	})
}

func (r *InspectResult) ruleTable() view.Table {
	columns := []view.Column{view.Words("Rule"), view.Words("List"), view.Figures("Matches"), view.Figures("Share")}
	return view.NewTable("Rules", columns, r.Rules, func(rule RuleMatches) []view.Cell {
		return []view.Cell{view.Text(rule.Name), view.Text(rule.List), view.Int(rule.Matches), r.share(rule.Matches)}
	})
}
