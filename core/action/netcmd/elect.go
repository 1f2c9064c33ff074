package netcmd

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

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

// Run implements [action.Action].
func (c *Elect) Run(ctx context.Context, env *action.Env) (action.Result, error) {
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

func (c *Elect) config(g *topology.Graph) (sim.Config, error) {
	config := sim.Config{
		Settings: election.Settings{Rules: c.Rules, Tolerate: c.Tolerate, Weights: c.Weights},
		Loss:     c.Loss,
		Seed:     c.Seed,
	}
	for _, text := range c.Attack {
		capture, err := parseAttack(g, text)
		if err != nil {
			return config, fmt.Errorf("--attack %s: %w", text, err)
		}
		config.Attacks = append(config.Attacks, capture)
	}
	for _, text := range c.Kill {
		kill, err := parseKill(g, text)
		if err != nil {
			return config, fmt.Errorf("--kill %s: %w", text, err)
		}
		config.Kills = append(config.Kills, kill)
	}
	for _, text := range c.Cut {
		cut, err := parseCut(g, text)
		if err != nil {
			return config, fmt.Errorf("--cut %s: %w", text, err)
		}
		config.Cuts = append(config.Cuts, cut)
	}
	return config, nil
}

func parseKill(g *topology.Graph, text string) (sim.Kill, error) {
	id, at, err := cutTick(text)
	if err != nil {
		return sim.Kill{}, err
	}
	node, err := findNode(g, id)
	return sim.Kill{Node: node, At: at}, err
}

// parseCut tries each comma, since an id may hold one too.
func parseCut(g *topology.Graph, text string) (sim.Cut, error) {
	ends, at, err := cutTick(text)
	if err != nil {
		return sim.Cut{}, err
	}
	var found []sim.Cut
	problem := errors.New("name both ends of the link, as in a,b@100")
	for i, r := range ends {
		if r != ',' {
			continue
		}
		a, errA := findNode(g, ends[:i])
		b, errB := findNode(g, ends[i+1:])
		switch {
		case errA != nil:
			problem = errA
		case errB != nil:
			problem = errB
		default:
			found = append(found, sim.Cut{A: a, B: b, At: at})
		}
	}
	switch len(found) {
	case 0:
		return sim.Cut{}, problem
	case 1:
		return found[0], nil
	default:
		return sim.Cut{}, errors.New("the ids hold commas, and this names more than one pair of nodes")
	}
}

// cutTick splits text at its last @, since an id may hold one too.
func cutTick(text string) (subject string, at election.Tick, err error) {
	i := strings.LastIndexByte(text, '@')
	if i < 0 {
		return "", 0, fmt.Errorf("say when, as in %s@100", text)
	}
	tick, err := strconv.ParseInt(text[i+1:], 10, 64)
	if at = election.Tick(tick); err != nil || at < 0 || at > sim.LatestTick {
		return "", 0, fmt.Errorf("the tick %q is not a whole number from 0 to %s", text[i+1:], action.Figure(sim.LatestTick))
	}
	return text[:i], at, nil
}

func findNode(g *topology.Graph, id string) (election.NodeID, error) {
	if i, ok := g.Index(id); ok {
		return i, nil
	}
	for i := range election.NodeID(g.Len()) {
		if node := g.Node(i); node.Name() == id {
			return 0, fmt.Errorf("%q is a label; name the node by its id, %q", id, node.ID)
		}
	}
	return 0, fmt.Errorf("the network has no node %q", id)
}
