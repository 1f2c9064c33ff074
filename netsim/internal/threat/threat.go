// Package threat finds the worst that each node of a network could do to the
// vote as a lone attacker, captured from the start. Start at [New].
//
// An election for each node and each kind of attack would take too long. So
// [Study.Deduce] settles what follows from the rules and the shape of the network,
// and [Study.Try] needs at most one election for every kind together.
package threat

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/attacker"
	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Threat is the worst that one node has been found to do.
type Threat struct {
	Verdict election.Verdict
	// By is an attack that brings the verdict about, unless the vote holds.
	By attack.Kind
	// Wins says that the node, or a phantom of its making, leads after some
	// attack. The rightful leader wins without stealing.
	Wins bool
	// Blocks says that the verdict is swayed because nobody leads.
	Blocks bool
	// Complete is false while an attack that has not been tried might do worse.
	Complete bool
}

// note takes in what came of one attack.
func (t *Threat) note(attacker election.NodeID, kind attack.Kind, choice election.Component) {
	blocks := choice.Verdict == election.Swayed && choice.Leader == election.Nobody
	if choice.Verdict > t.Verdict || blocks && t.Verdict == election.Swayed && !t.Blocks {
		t.Verdict, t.By, t.Blocks = choice.Verdict, kind, blocks
	}
	t.Wins = t.Wins || choice.Leader == attacker || choice.Verdict == election.Stolen
}

// Study examines one network under one configuration. It is safe for concurrent use.
type Study struct {
	// MostFlooded, if not 0, gives up an election whose calls have flooded more records. Its attacker stays incomplete.
	MostFlooded int64

	graph    *topology.Graph
	config   sim.Config
	profiles []election.Profile
	referee  *centre.Referee
	// forecaster is made at the first need, since Deduce and Hold do without.
	forecaster func() (*attacker.Forecaster, error)
}

// New returns a study of g, given its profiles. The configuration has no kills, cuts or attacks.
func New(g *topology.Graph, c sim.Config, profiles []election.Profile) (*Study, error) {
	if err := c.Check(g); err != nil {
		return nil, err
	}
	referee := centre.NewReferee(g, c.Settings, profiles)
	forecaster := func() (*attacker.Forecaster, error) {
		return attacker.NewForecaster(g, c.Settings, profiles, referee)
	}
	return &Study{
		graph: g, config: c, profiles: profiles, referee: referee, forecaster: sync.OnceValues(forecaster),
	}, nil
}

// Rightful returns the officer and the leader of the largest component when nobody lies, or election.Nobody.
func (s *Study) Rightful() (officer, leader election.NodeID) {
	components := s.graph.Components()
	if len(components) == 0 {
		return election.Nobody, election.Nobody
	}
	ruling := s.referee.Rule(components[0])
	return ruling.Officer, ruling.Leader
}

// Try finds the worst of every kind of attack by a node that [Study.Deduce] left incomplete.
func (s *Study) Try(ctx context.Context, attacker election.NodeID) (Threat, error) {
	forecaster, err := s.forecaster()
	if err != nil {
		return Threat{}, err
	}
	t, choices := Threat{Complete: true}, forecaster.Forecast(attacker, s.config.Seed)
	t.note(attacker, attack.Drop, choices[attack.Drop]) // the plainest attack gets the credit for a tie
	for kind, choice := range choices {
		t.note(attacker, attack.Kind(kind), choice)
	}
	if t.Verdict == election.Stolen || len(choices) == len(attack.Kinds()) {
		return t, nil
	}
	choice, err := s.elect(ctx, attacker, attack.Mixed)
	switch {
	case errors.Is(err, errFlooded) && t.Verdict == election.Split:
		t.Complete = false
		return t, nil
	case errors.Is(err, errFlooded):
		return Threat{}, nil
	}
	t.note(attacker, attack.Mixed, choice)
	return t, err
}

// Hold finds what one kind of attack achieves, by holding the election.
func (s *Study) Hold(ctx context.Context, attacker election.NodeID, kind attack.Kind) (Threat, error) {
	t := Threat{Complete: true}
	if s.graph.Degree(attacker) == 0 {
		return t, nil // alone, it has nobody to deceive
	}
	choice, err := s.elect(ctx, attacker, kind)
	if errors.Is(err, errFlooded) {
		return Threat{}, nil
	}
	t.note(attacker, kind, choice)
	return t, err
}

var errFlooded = errors.New("the election's calls flood too many records")

// elect returns the choice of the attacker's component.
func (s *Study) elect(ctx context.Context, attacker election.NodeID, kind attack.Kind) (election.Component, error) {
	config := s.config
	config.Attacks = []sim.Attack{{Node: attacker, Kind: kind}}
	run, err := sim.New(s.graph, config)
	if err != nil {
		return election.Component{}, err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	flooded := func() bool { return s.MostFlooded > 0 && run.Flooded() > s.MostFlooded }
	err = run.Run(running, func(now sim.Sample) {
		if flooded() || hasWon(run, now, attacker) {
			stop()
		}
	})
	if err != nil && ctx.Err() != nil {
		return election.Component{}, err
	}
	if flooded() {
		return election.Component{}, errFlooded
	}
	components := run.Outcome().Components
	holds := func(c election.Component) bool { return slices.Contains(c.Members, attacker) }
	return components[slices.IndexFunc(components, holds)], nil
}

// hasWon reports whether every honest node backs the attacker, after more
// messages than it takes to hear every honest claim. An attacker that stalls
// would go on until the run's time is up, and nothing more would be learnt.
func hasWon(run *sim.Sim, now sim.Sample, attacker election.NodeID) bool {
	const messagesEach = 25 // for a node, and for an end of a link
	g := run.Network()
	return now.Consensus == 1 && run.Messages() > int64(messagesEach*(g.Len()+2*g.Links())) &&
		run.Backs(g.Neighbours(attacker)[0]) == attacker
}
