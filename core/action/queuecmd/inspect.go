package queuecmd

import (
	"context"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
)

// listedClients is how many of the busiest clients an inspection lists.
const listedClients = 10

// Inspect is the action "queue inspect": what a trace holds, before anything is simulated.
type Inspect struct {
	Traces []string `arg:"" name:"trace" sep:"none" path:"in" help:"Logs or tables, as for replay."`
	ReadFlags
}

// Title implements [action.Action].
func (i *Inspect) Title() string { return "The requests of " + TraceName(i.Traces) }

// Run implements [action.Of].
func (i *Inspect) Run(ctx context.Context, env *action.Env) (*InspectResult, error) {
	options, err := i.options(env)
	if err != nil {
		return nil, err
	}
	options.AllowMissing = true
	t, err := readTrace(ctx, env, i.Traces, options)
	if err != nil {
		return nil, err
	}
	summary := t.Summarize(listedClients)
	r := &InspectResult{
		TraceFacts: factsOf(t, i.Traces), MeanRate: summary.MeanRate, PeakRate: summary.PeakRate, PeakTime: summary.PeakAt,
		Untimed: t.Untimed, Clients: summary.Tenants, Busiest: []ClientCount{},
		Rules: matchesOf(options.Rules, summary.Classes, t.Missing),
		size:  sizeOf(t), notes: stampNotes(t),
	}
	if r.MeanRate > r.PeakRate { // a trace that does not fill its seconds is itself the busiest stretch
		r.PeakRate, r.PeakTime = r.MeanRate, r.FirstTime
	}
	if t.Timed() {
		ms := scheduling.Milliseconds
		r.Service = &ServiceTimes{Mean: ms(t.MeanService), P50: ms(summary.P50), P99: ms(summary.P99)}
		if t.Untimed > 0 {
			r.notes = append(r.notes, untimedNote(t))
		}
	}
	for _, tenant := range summary.Busiest {
		r.Busiest = append(r.Busiest, ClientCount{Name: tenant.Name, Requests: tenant.Requests})
	}
	r.arrivals, err = arrivalsChart(t)
	return r, err
}

// matchesOf sums the requests of each class by rule.
func matchesOf(ruleSet *rules.Rules, classes []int, missing []rules.Need) []RuleMatches {
	lacks := map[string][]string{}
	for _, need := range missing {
		lacks[need.Rule] = append(lacks[need.Rule], need.Field)
	}
	all := []RuleMatches{}
	for _, group := range ruleSet.Groups() {
		rule := RuleMatches{Name: group.Name, List: group.List, Missing: lacks[group.Name]}
		for _, class := range group.Classes {
			rule.Matches += classes[class]
		}
		all = append(all, rule)
	}
	return all
}
