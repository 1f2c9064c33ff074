package netcmd

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Trials is the part of a command that says how to hold its many elections.
type Trials struct {
	Rules    election.Rules `default:"hardened" help:"How much a node believes: hardened, paper or unchecked."`
	Tolerate int            `default:"1" help:"How many captured nodes the hardened rules withstand."`
	Loss     float64        `placeholder:"P" help:"The chance, from 0 to 1, that a transmission is lost and has to be resent."`
	Seed     uint64         `default:"1" help:"Chooses all that is random."`
}

func (t Trials) config(weights election.Weights) sim.Config {
	return sim.Config{Settings: election.Settings{Rules: t.Rules, Tolerate: t.Tolerate, Weights: weights}, Loss: t.Loss, Seed: t.Seed}
}

// bulk is what the time and memory of an election on g grow with.
func bulk(g *topology.Graph) int { return max(1, g.Len()+2*g.Links()) }

// bulkAtOnce bounds the elections that are held together, to about 500 MB.
const bulkAtOnce = 1_300_000

// holdTrials calls trial with each number below count, as many at a time as
// the processors and the bulk of each allow. It stops at the first error.
func holdTrials(ctx context.Context, env *action.Env, what string, count, bulk int, trial func(context.Context, int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(max(1, min(runtime.GOMAXPROCS(0), bulkAtOnce/bulk)))
	var done atomic.Int64
	env.Progress(what, 0, int64(count))
	for i := 0; i < count && running.Err() == nil; i++ {
		group.Go(func() error {
			defer func() { env.Progress(what, done.Add(1), int64(count)) }()
			return trial(running, i)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// harm is what one attacker did to the others of its component.
func harm(c election.Component) election.Verdict {
	if len(c.Members) == 1 {
		return election.Held // alone, it has nobody to deceive
	}
	return c.Verdict
}
