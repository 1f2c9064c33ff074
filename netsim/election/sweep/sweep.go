// Package sweep is the paper's experiment: it measures how the time and messages of an
// election grow with the network. Start at [Experiment].
package sweep

import (
	"context"
	"math/rand/v2"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/trials"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// An Experiment is a number of elections, each on a network of its own. Run k, counted
// from 0, adds k to the seed of Config, for its network and for its election.
type Experiment struct {
	Network generate.Spec // its seed is not used
	Config  sim.Config    // without kills, cuts or attacks
	Attack  *attack.Kind  // made by one random node of each network; nil for none
	Runs    int
}

// Measure holds the elections and sums them up. progress is called from several goroutines.
func (e Experiment) Measure(ctx context.Context, progress func(done, total int64)) (Row, error) {
	const usualDegree = 10 // no kind has more unless it is asked to
	nodes := e.Network.Nodes
	runs, bulk := make([]run, e.Runs), nodes*(1+usualDegree)
	if e.Network.Kind.DefaultDegree() > 0 {
		bulk = max(bulk, nodes*int(e.Network.Degree))
	}
	err := trials.Hold(ctx, e.Runs, bulk, progress, func(ctx context.Context, k int) (err error) {
		runs[k], err = e.once(ctx, e.Config.Seed+uint64(k))
		return err
	})
	if err != nil {
		return Row{}, err
	}
	return summarise(nodes, runs), nil
}

// run is what is kept of one election.
type run struct {
	links    int
	ticks    election.Tick
	messages int64
	settled  bool
	verdict  election.Verdict
	curve    []sim.Sample
}

func (e Experiment) once(ctx context.Context, seed uint64) (run, error) {
	spec, config := e.Network, e.Config
	spec.Seed, config.Seed = seed, seed
	g, err := spec.Graph()
	if err != nil {
		return run{}, err
	}
	if e.Attack != nil {
		largest := g.Components()[0] // a stray node would have nobody to attack
		attacker := largest[rand.New(rand.NewPCG(seed, 1)).IntN(len(largest))]
		config.Attacks = []sim.Attack{{Node: attacker, Kind: *e.Attack}}
	}
	s, err := sim.New(g, config)
	if err != nil {
		return run{}, err
	}
	if err := s.Run(ctx, nil); err != nil {
		return run{}, err
	}
	o := s.Outcome()
	r := run{links: g.Links(), ticks: o.Ticks, messages: o.Messages, settled: o.Settled, curve: s.Curve()}
	if largest := o.Components[0]; len(largest.Members) > 1 { // alone, an attacker has nobody to deceive
		r.verdict = largest.Verdict
	}
	return r, nil
}
