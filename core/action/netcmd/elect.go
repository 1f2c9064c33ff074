package netcmd

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/protect"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/election/tcp"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Elect is net elect.
type Elect struct {
	Source
	Trials
	Disturbances
	MaxHops   int       `placeholder:"H" help:"The longest path that the hand-over waits for, if a node does not answer. By default, the number of nodes."`
	Transport Transport `default:"sim" enum:"sim,tcp" help:"Where the nodes run: sim, the simulator, or tcp, on real loopback sockets with Ed25519 keys, for up to 1,000 nodes."`
	// Record adds a Recording to the result of a simulated run, which saves a window from holding it twice.
	Record bool `kong:"-"`
}

// A Transport is what carries the nodes' messages.
type Transport string

// The transports.
const (
	Simulated Transport = "sim"
	OverTCP   Transport = "tcp"
)

// Title implements [action.Action].
func (c *Elect) Title() string { return "An election in " + c.name() }

// Run implements [action.Of].
func (c *Elect) Run(ctx context.Context, env *action.Env) (*ElectResult, error) {
	if c.Transport == OverTCP && env.Sandboxed() {
		return nil, fmt.Errorf("an election over TCP: %w", action.ErrNoSockets)
	}
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	return c.elect(ctx, env, g)
}

func (c *Elect) elect(ctx context.Context, env *action.Env, g *topology.Graph) (*ElectResult, error) {
	config := c.Config(c.Weights)
	config.MaxHops = c.MaxHops
	config, err := c.addTo(config, g)
	if err != nil {
		return nil, err
	}
	// What needs the whole network does not need the vote, so it is found meanwhile.
	var (
		held      run
		recording *stage.Recording
		overview  *protect.Overview
	)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		overview, err = protect.NewOverview(ctx, config.Remains(g), config.Settings)
		return err
	})
	group.Go(func() (err error) {
		held, recording, err = c.hold(ctx, env, g, config)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	result := newElectResult(g, held, overview)
	result.Recording = recording
	return result, nil
}

// hold runs the election on the chosen transport.
func (c *Elect) hold(
	ctx context.Context, env *action.Env, g *topology.Graph, config sim.Config,
) (run, *stage.Recording, error) {
	if c.Transport == OverTCP {
		live, err := tcp.Run(ctx, env.Sockets, g, config, voteProgress(env, g.Len(), config, tcp.MaxDelay))
		return live, nil, err
	}
	progress := voteProgress(env, g.Len(), config, config.MaxDelay())
	if !c.Record && !env.Filming {
		simulated, err := simulate(ctx, g, config, progress)
		return simulated, nil, err
	}
	ended, err := stage.Record(ctx, g, config, progress)
	if err != nil {
		return nil, nil, err
	}
	return ended.Sim(), ended.Recording, nil
}

// voteProgress reports the nodes in consensus. Against an attacker that stalls it
// reports the ticks until the vote is given up, since consensus then comes and goes.
func voteProgress(env *action.Env, nodes int, config sim.Config, maxDelay election.Tick) func(sim.Sample) {
	if staller := stallerOf(config); staller != nil {
		giveUp := staller.At + config.Patience(nodes, maxDelay)
		what := "An attacker is stalling the vote; ticks until it is given up"
		return func(now sim.Sample) { env.Progress(what, int64(min(now.Tick, giveUp)), int64(giveUp)) }
	}
	return func(now sim.Sample) {
		env.Progress("Nodes in consensus", int64(now.Consensus*float64(nodes)), int64(nodes))
	}
}

func simulate(ctx context.Context, g *topology.Graph, config sim.Config, progress func(sim.Sample)) (*sim.Sim, error) {
	s, err := sim.New(g, config)
	if err != nil {
		return nil, err
	}
	return s, s.Run(ctx, progress)
}
