package netcmd

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sweep"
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
func (c *Sweep) Title() string { return fmt.Sprintf("Elections on growing %s networks", c.Kind) }

// Run implements [action.Of].
func (c *Sweep) Run(ctx context.Context, env *action.Env) (*SweepResult, error) {
	sizes := slices.Compact(slices.Sorted(slices.Values(c.Nodes)))
	if err := c.check(sizes); err != nil {
		return nil, err
	}
	r := &SweepResult{Kind: c.Kind, Rules: c.Rules, Attack: c.Attack, Out: c.Out, notes: c.notes()}
	r.family, r.config = c.Family, c.Config(election.DefaultWeights())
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
		return fmt.Errorf("give from 1 to %d sizes, as in 50,100,200", MostSizes)
	}
	if c.Runs < 1 || c.Runs > MostRuns {
		return fmt.Errorf("cannot make %d runs of each size: give a number from 1 to %s", c.Runs, view.Figure(MostRuns))
	}
	for _, nodes := range sizes {
		if err := c.spec(nodes, c.Seed).Check(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Sweep) measure(ctx context.Context, env *action.Env, sizes []int, r *SweepResult) error {
	for _, nodes := range sizes {
		e := sweep.Experiment{Network: c.spec(nodes, c.Seed), Config: r.config, Attack: c.Attack, Runs: c.Runs}
		what := "Elections of " + view.Count(nodes, "node")
		row, err := e.Measure(ctx, func(done, total int64) { env.Progress(what, done, total) })
		if err != nil {
			return err
		}
		r.Rows = append(r.Rows, row)
	}
	r.TimeExponent = sweep.Exponent(r.Rows, sweep.Row.MeanTicks)
	r.MessagesExponent = sweep.Exponent(r.Rows, sweep.Row.MeanMessages)
	return nil
}
