package queuecmd

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill/load"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/rules"
)

// Demo is the action "queue demo". It gives the embedded server's queue all of
// its settings, so that the same line has the same effect on a server that is new.
type Demo struct {
	Policy        scheduling.Policy `default:"adaptive" help:"Who is served next: fifo, strict, paper or adaptive."`
	Workers       int               `default:"64" help:"Requests served at once."`
	Capacity      int               `default:"1000" help:"Waiting places; 0 means no limit."`
	Timeout       time.Duration     `default:"5s" help:"Longest wait before a request is dropped; 0 means no limit."`
	Service       time.Duration     `help:"Extra time for which each request keeps its worker. The bank is too quick for a queue without it."`
	Rules         string            `placeholder:"FILE" path:"in" help:"Rules file that gives requests their classes, in place of the server's own."`
	ContentWeight *float64          `help:"Weight of the content level, in place of that of the rules."`
	SessionWeight *float64          `help:"Weight of the session level, likewise."`
	WaitWeight    *float64          `help:"Weight of each millisecond of waiting, likewise."`
	Reset         bool              `help:"Forget the requests that have left the queue."`
	Burst         int               `placeholder:"N" help:"Then send signed pings over so many connections, for a quarter of a second."`
}

// Title implements [action.Action].
func (*Demo) Title() string { return "The embedded server's queue" }

// Run implements [action.Of].
func (d *Demo) Run(ctx context.Context, env *action.Env) (*DemoResult, error) {
	ruleSet, err := rules.Parse(demo.Rules)
	if d.Rules != "" {
		ruleSet, err = env.Rules(d.Rules)
	}
	if err != nil {
		return nil, err
	}
	own := ruleSet.Weights()
	config := live.Config{Workers: d.Workers, Reserves: ruleSet.Reserves(), Config: scheduling.Config{
		Policy: d.Policy, Capacity: d.Capacity, Timeout: d.Timeout, Weights: scheduling.Weights{
			Content: *cmp.Or(d.ContentWeight, &own.Content),
			Session: *cmp.Or(d.SessionWeight, &own.Session),
			Wait:    *cmp.Or(d.WaitWeight, &own.Wait),
		},
	}}
	err = cmp.Or(checkWorkers(config.Reserves, d.Workers, "--workers", "Workers"), config.Validate(),
		scheduling.Require(0 <= d.Burst && d.Burst <= load.MaxConnections, "burst", "must be from 0 to 1,000"))
	if err != nil {
		return nil, flagError(err)
	}
	queue := env.Server.Queue()
	if err := queue.SetServiceTime(d.Service); err != nil { // the last that can be wrong, so a refusal changes nothing
		return nil, flagError(err)
	}
	if err := queue.Configure(config, ruleSet); err != nil {
		return nil, err
	}
	if d.Reset {
		queue.Scheduler().ResetCounts()
	}
	if d.Burst > 0 {
		if err := burst(ctx, env, d.Burst); err != nil {
			return nil, err
		}
	}
	return NewDemoResult(queue.Scheduler().Snapshot(0)), nil
}

// burst has each connection send one request, and another only if that is answered within the time.
func burst(ctx context.Context, env *action.Env, connections int) error {
	pings := httpcmd.Load{URL: "/ping", Connections: connections, Duration: 250 * time.Millisecond}
	_, err := pings.Run(ctx, env)
	return err
}

// DemoResult is what has become of the requests that reached the embedded server's queue.
type DemoResult struct {
	Policy  scheduling.Policy      `json:"policy"`
	Workers int                    `json:"workers"`
	Classes map[string]ClassResult `json:"classes"`
	Overall scheduling.Counts      `json:"overall"`

	rows []classRow
}

// NewDemoResult sums up a live queue.
func NewDemoResult(s live.Snapshot) *DemoResult {
	r := &DemoResult{Policy: s.Config.Policy, Workers: s.Config.Workers, Classes: map[string]ClassResult{}}
	for _, c := range s.Classes {
		row := classRow{name: c.Class.Name, level: s.Config.Weights.Level(c.Class)}
		row.ClassResult = newClassResult(c.Counts, c.Waits)
		r.Classes[row.name], r.rows, r.Overall = row.ClassResult, append(r.rows, row), r.Overall.Plus(c.Counts)
	}
	slices.SortStableFunc(r.rows, func(a, b classRow) int { return cmp.Compare(b.level, a.level) })
	return r
}

// View implements [action.Result].
func (r *DemoResult) View() view.View {
	v := view.View{
		Sentence: "No request has reached the queue.",
		Basis:    []string{"real requests", view.Count(r.Workers, "worker") + " under " + string(r.Policy)},
		Tables:   []view.Table{classTable("Requests", r.rows)},
	}
	if all := r.Overall; all.Arrived > 0 {
		v.Sentence = fmt.Sprintf("The server has served %s of %s, and dropped %s. Waiting: %s.",
			view.Figure(all.Served), view.Count(all.Arrived, "request"), view.Figure(all.Dropped()), view.Figure(all.Left))
		v.Verdict, v.Notes = judge(r.rows, requests())
	}
	return v
}
