package netcmd

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/tcp"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Elect is net elect.
type Elect struct {
	Source
	Rules     election.Rules `default:"hardened" help:"How much a node believes: hardened, paper or unchecked."`
	Tolerate  int            `default:"1" help:"How many captured nodes the hardened rules withstand. A candidate needs one more neighbour than that."`
	Attack    []string       `sep:"none" placeholder:"NODE=KIND[@TICK]" help:"Capture a node, from the start or at a tick: false-role, invent-neighbours, inflate, alter, phantom, equivocate, stall, late, drop, crash, hide-links or mixed. May be repeated."`
	Kill      []string       `sep:"none" placeholder:"NODE@TICK" help:"Kill a node at a tick, which starts a new election. May be repeated."`
	Cut       []string       `sep:"none" placeholder:"A,B@TICK" help:"Cut a link at a tick, which starts a new election. May be repeated."`
	Loss      float64        `placeholder:"P" help:"The chance, from 0 to 1, that a transmission is lost and has to be resent."`
	Seed      uint64         `default:"1" help:"Chooses the delays and the losses."`
	Transport string         `default:"sim" enum:"sim,tcp" help:"Where the nodes run: sim, the simulator, or tcp, on real loopback sockets with Ed25519 keys, for up to 1,000 nodes."`
}

// The transports.
const (
	simulated = "sim"
	overTCP   = "tcp"
)

// Title implements [action.Action].
func (*Elect) Title() string { return "An election" }

// Run implements [action.Of].
func (c *Elect) Run(ctx context.Context, env *action.Env) (*ElectResult, error) {
	if c.Transport == overTCP && env.Sandboxed() {
		return nil, fmt.Errorf("--transport tcp: %w", action.ErrNoSockets)
	}
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	config, err := c.config(g)
	if err != nil {
		return nil, err
	}
	// What needs the whole network does not need the vote, so it is found meanwhile.
	var (
		run   Run
		whole *overview
	)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		whole, err = newOverview(ctx, config.Remains(g), config.Weights)
		return err
	})
	group.Go(func() (err error) {
		run, err = c.hold(ctx, env, g, config)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	result := newElectResult(g, run, whole.profiles)
	if result.largest != nil {
		result.Placement = whole.placement(*result.largest)
	}
	return result, nil
}

// hold runs the election on the chosen transport.
func (c *Elect) hold(ctx context.Context, env *action.Env, g *topology.Graph, config sim.Config) (Run, error) {
	if c.Transport == overTCP {
		return tcp.Run(ctx, env.Sockets, g, config, voteProgress(env, g.Len(), config, tcp.MaxDelay))
	}
	return simulate(ctx, g, config, voteProgress(env, g.Len(), config, config.MaxDelay()))
}

// voteProgress reports the nodes in consensus. Against an attacker that stalls it
// reports the ticks until the vote is given up, since consensus then comes and goes.
func voteProgress(env *action.Env, nodes int, config sim.Config, maxDelay election.Tick) func(sim.Sample) {
	if staller := stallerOf(config); staller != nil {
		giveUp := staller.At + election.Patience(nodes, maxDelay)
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
