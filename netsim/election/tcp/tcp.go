// Package tcp holds an election over real sockets. Each node is the same code
// as in package sim, but runs on its own goroutine, with its own loopback
// listener and Ed25519 key, and learns only what comes down its connections.
// A tick is a millisecond. Start at [Run].
package tcp

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/attacker"
	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/topology"
)

var errLoss = errors.New("loss can only be simulated: a loopback connection loses nothing")

// Election is a finished run. It is read as a [sim.Sim] is.
type Election struct {
	graph     *topology.Graph // as it was before any kill or cut
	config    sim.Config
	protocol  *protocol.Protocol
	nodes     []protocol.Node
	coalition attacker.Coalition
	attackers []*attacker.Attacker // by node; nil for an honest one
	log       log

	// The present epoch.
	epoch   protocol.Epoch
	network *topology.Graph
	dead    []bool
	now     election.Tick
	held    time.Duration // how long the clock has stood still
	settled bool
}

// Run holds the election that c describes. The seed decides only what a mixed
// attacker does, and c may have no loss. Run calls progress, if not nil, as the
// vote changes. When it returns, its sockets are closed and its goroutines done.
func Run(
	ctx context.Context, sockets Sockets, g *topology.Graph, c sim.Config, progress func(sim.Sample),
) (*Election, error) {
	e, err := newElection(g, c)
	if err != nil {
		return nil, err
	}
	e.log.progress = progress
	for {
		e.epoch++
		e.network, e.dead = c.Survivors(g, e.now)
		ends := c.NextDisturbance(e.now)
		if err := e.play(ctx, sockets, ends); err != nil {
			return nil, err
		}
		if ends == election.Never {
			return e, nil
		}
	}
}

func newElection(g *topology.Graph, c sim.Config) (*Election, error) {
	limit, err := fileLimit()
	if err != nil {
		return nil, err
	}
	if err := checkSize(g, limit); err != nil {
		return nil, err
	}
	if c.Loss != 0 {
		return nil, errLoss
	}
	if err := c.Check(g); err != nil {
		return nil, err
	}
	p, err := protocol.New(g, c.Settings, MaxDelay)
	if err != nil {
		return nil, err
	}
	all, err := newKeys(g.Len())
	if err != nil {
		return nil, err
	}
	e := &Election{graph: g, config: c, protocol: p, attackers: make([]*attacker.Attacker, g.Len())}
	rate := func(id election.NodeID) float64 { return g.Node(id).Trust }
	for _, k := range all {
		e.nodes = append(e.nodes, protocol.NewNode(protocol.NewHost(p, rate), k.owner, k))
	}
	return e, nil
}

func (e *Election) captured(id election.NodeID) bool { return e.attackers[id] != nil }

// components are those of the present epoch, without the dead.
func (e *Election) components() [][]election.NodeID {
	return slices.DeleteFunc(e.network.Components(), func(members []election.NodeID) bool { return e.dead[members[0]] })
}

// Outcome polls the honest nodes.
func (e *Election) Outcome() election.Outcome {
	o := election.Outcome{
		Settled: e.settled, Ticks: e.now, LastChange: e.log.lastChange, Messages: e.log.delivered.Load(),
	}
	referee := centre.NewReferee(e.network, e.config.Settings, election.Profiles(e.network, e.config.Weights))
	poll := protocol.Poll{
		Protocol: e.protocol, Network: e.network, Captured: e.captured, Rightful: referee.Leader,
		Ballot: func(id election.NodeID) (best, backs *protocol.Claim) { return e.nodes[id].Ballot() },
	}
	for _, members := range e.components() {
		o.Components = append(o.Components, poll.Count(members))
	}
	for id := range e.nodes {
		if e.attackers[id] == nil {
			o.Flags = append(o.Flags, e.nodes[id].Flags()...)
		}
	}
	return o
}

// Elapsed runs from the first hello to the last change of mind. It exceeds that
// many ticks by the time for which the nodes' clock waited for a busy machine.
func (e *Election) Elapsed() time.Duration { return e.log.elapsed }

// Config returns the run's configuration.
func (e *Election) Config() sim.Config { return e.config }

// Network is what is left of the network. Killed nodes keep their numbers, and
// have no links.
func (e *Election) Network() *topology.Graph { return e.network }

// Alive reports whether a node has not been killed.
func (e *Election) Alive(id election.NodeID) bool { return !e.dead[id] }

// Backs is the candidate that an honest node backs, or election.Nobody.
func (e *Election) Backs(id election.NodeID) election.NodeID {
	if best := e.log.backs[id]; best != nil {
		return best.Candidate
	}
	return election.Nobody
}

// Load counts the claims that a node has passed on as a bridge.
func (e *Election) Load(id election.NodeID) int {
	if e.captured(id) {
		return e.attackers[id].Relayed()
	}
	return e.nodes[id].State().Relayed
}

// Curve samples the vote from tick 0 to the end. A sample holds until the next one.
func (e *Election) Curve() []sim.Sample { return e.log.curve }
