package sim

import (
	"iter"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Now is the last tick that has been played.
func (s *Sim) Now() election.Tick { return s.now }

// Config returns the run's configuration, with the kills and cuts made live.
// A new run from it repeats this one.
func (s *Sim) Config() Config { return s.config.clone() }

// Network is the network as it is now. Killed nodes keep their numbers, and
// have no links.
func (s *Sim) Network() *topology.Graph { return s.network }

// Alive reports whether a node has not been killed.
func (s *Sim) Alive(id election.NodeID) bool { return !s.dead[id] }

// Node returns a node, to read its role, queue, slot and load.
func (s *Sim) Node(id election.NodeID) *election.Node { return &s.nodes[s.seats[id]] }

// Backs is the candidate that a node backs, or election.Nobody.
func (s *Sim) Backs(id election.NodeID) election.NodeID {
	if best := s.Node(id).Best(); best != nil {
		return best.Candidate
	}
	return election.Nobody
}

// Delivery is a message on its way.
type Delivery struct {
	From, To  election.NodeID
	Sent, Due election.Tick
	Message   election.Message
}

// InFlight yields the messages on their way, soonest due first.
func (s *Sim) InFlight() iter.Seq[Delivery] {
	return func(yield func(Delivery) bool) {
		for due := s.now + 1; due <= s.now+s.protocol.MaxDelay; due++ {
			for p := range s.medium.wheel.at(due) {
				to := s.ids[p.to]
				from := s.network.Neighbours(to)[p.port]
				if !yield(Delivery{From: from, To: to, Sent: p.sent, Due: due, Message: p.message}) {
					return
				}
			}
		}
	}
}

// Messages counts the deliveries so far.
func (s *Sim) Messages() int64 { return s.delivered }

// Curve returns a sample for tick 0, for each tick that changed the vote, and
// for the present. A sample holds until the next one.
func (s *Sim) Curve() []Sample {
	curve := append(make([]Sample, 0, len(s.curve)+1), s.curve...)
	if curve[len(curve)-1].Tick < s.now {
		curve = append(curve, s.census.sample(s.now))
	}
	return curve
}

// Outcome polls the nodes as they are now.
func (s *Sim) Outcome() election.Outcome {
	o := election.Outcome{Settled: s.Settled(), Ticks: s.now, LastChange: s.lastChange, Messages: s.delivered}
	backs := func(id election.NodeID) *election.Claim { return s.Node(id).Best() }
	for _, members := range s.components {
		o.Components = append(o.Components, s.config.Poll(s.network, members, backs))
	}
	for _, at := range s.seats {
		o.Flags = append(o.Flags, s.nodes[at].Flags()...)
	}
	return o
}
