package netcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// Sweep is net sweep, the paper's experiment. Each run has a network of its
// own: run k, counted from 0, is net generate and net elect with --seed plus k.
type Sweep struct {
	Family
	Nodes []int `default:"50,100,200" help:"The sizes to try."`
	Runs  int   `default:"10" help:"How many networks of each size hold an election."`
	Trials
	Attack *attack.Kind `placeholder:"KIND" help:"Have one random node of each network make this attack: any of net elect."`
	Out    string       `placeholder:"CSV" path:"out" help:"Write the rows to this file too."`
	Force  bool         `help:"Replace the file if it exists."`
}

// The limits of a sweep.
const (
	MostSizes = 100
	MostRuns  = 1000
)

// Title implements [action.Action].
func (*Sweep) Title() string { return "Elections on growing networks" }

// Run implements [action.Of].
func (c *Sweep) Run(ctx context.Context, env *action.Env) (*SweepResult, error) {
	sizes := slices.Compact(slices.Sorted(slices.Values(c.Nodes)))
	if err := c.check(sizes); err != nil {
		return nil, err
	}
	r := &SweepResult{Kind: c.Kind, Rules: c.Rules, Attack: c.Attack, Out: c.Out, notes: c.notes()}
	if c.Out == "" {
		return r, c.measure(ctx, env, sizes, r)
	}
	// Within the saving, so that a file that cannot be written is refused before the work.
	return r, files.Save(env.Files, c.Out, files.SaveOptions{Overwrite: c.Force}, func(w io.Writer) error {
		if err := c.measure(ctx, env, sizes, r); err != nil {
			return err
		}
		return r.WriteCSV(w)
	})
}

func (c *Sweep) check(sizes []int) error {
	if len(sizes) == 0 || len(sizes) > MostSizes {
		return errors.New("--nodes: give from 1 to 100 sizes, as in 50,100,200")
	}
	if c.Runs < 1 || c.Runs > MostRuns {
		return fmt.Errorf("--runs %d: give a number from 1 to %s", c.Runs, view.Figure(MostRuns))
	}
	for _, nodes := range sizes {
		if err := c.spec(nodes, c.Seed).Check(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Sweep) measure(ctx context.Context, env *action.Env, sizes []int, r *SweepResult) error {
	const usualDegree = 10 // no kind has more unless it is asked to
	for _, nodes := range sizes {
		runs, bulk := make([]sweepRun, c.Runs), nodes*(1+usualDegree)
		if c.Kind.DefaultDegree() > 0 {
			bulk = max(bulk, nodes*int(c.Degree))
		}
		err := holdTrials(ctx, env, "Elections of "+view.Count(nodes, "node"), c.Runs, bulk, func(ctx context.Context, k int) (err error) {
			runs[k], err = c.once(ctx, nodes, c.Seed+uint64(k))
			return err
		})
		if err != nil {
			return err
		}
		r.Rows = append(r.Rows, summarise(nodes, runs))
	}
	r.TimeExponent = exponent(r.Rows, SweepRow.meanTicks)
	r.MessagesExponent = exponent(r.Rows, SweepRow.meanMessages)
	return nil
}

// sweepRun is what is kept of one election.
type sweepRun struct {
	links    int
	ticks    election.Tick
	messages int64
	settled  bool
	verdict  election.Verdict
	curve    []sim.Sample
}

func (c *Sweep) once(ctx context.Context, nodes int, seed uint64) (sweepRun, error) {
	g, err := c.spec(nodes, seed).Graph()
	if err != nil {
		return sweepRun{}, err
	}
	config := c.config(election.DefaultWeights())
	config.Seed = seed
	if c.Attack != nil {
		largest := g.Components()[0] // a stray node would have nobody to attack
		config.Attacks = []sim.Attack{{Node: largest[rand.New(rand.NewPCG(seed, 1)).IntN(len(largest))], Kind: *c.Attack}}
	}
	s, err := sim.New(g, config)
	if err != nil {
		return sweepRun{}, err
	}
	if err := s.Run(ctx, nil); err != nil {
		return sweepRun{}, err
	}
	o := s.Outcome()
	return sweepRun{
		links: g.Links(), ticks: o.Ticks, messages: o.Messages, settled: o.Settled,
		verdict: harm(o.Components[0]), curve: s.Curve(),
	}, nil
}
