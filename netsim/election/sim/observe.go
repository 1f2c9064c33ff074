package sim

import (
	"iter"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Now is the last tick that has been played.
func (s *Sim) Now() election.Tick { return s.now }

// Config returns the run's configuration, with the kills, cuts and captures made live.
// A new run from it repeats this one.
func (s *Sim) Config() Config { return s.config.clone() }

// Network is the network as it is now. Killed nodes keep their numbers, and
// have no links.
func (s *Sim) Network() *topology.Graph { return s.network }

// Alive reports whether a node has not been killed.
func (s *Sim) Alive(id election.NodeID) bool { return !s.dead[id] }

// NodeState is what one node holds at the present tick. That of an attacker is
// the truth, whatever the attacker tells others.
type NodeState struct {
	// Round is the last of the six rounds that the node has sent, and Figures are what
	// it has worked out by then. It knows its role from the fourth.
	Round   int
	Figures election.Figures
	// Holds is the best claim that has reached the node, or nil.
	Holds *Claim
	// Parent is the neighbour from which that claim first came, at the tick Since, or
	// election.Nobody for the node's own. Depth is the number of hops that it is said to have made.
	Parent election.NodeID
	Since  election.Tick
	Depth  int
	// Bundled says that the node has sent its parent its bundle. HandOvers counts those that it has from the officer.
	Bundled   bool
	HandOvers int
	// Queue lists the claims that were news, best first. A bridge keeps none.
	Queue []Claim
	// SlotEnd is election.Never unless a slot is open, which it has been since SlotStart.
	SlotStart, SlotEnd election.Tick
	// Flags are the accusations that the node has made in any epoch.
	Flags []election.Flag
}

// Claim puts a candidate forward, with the trust and figures that it claims.
type Claim struct {
	Candidate election.NodeID
	Score     int64 // in millionths
	Trust     float64
	Figures   election.Figures
}

func claimOf(c *protocol.Claim) Claim {
	return Claim{Candidate: c.Candidate, Score: c.Rank.Score, Trust: c.Trust, Figures: c.Figures}
}

// Node returns the state of a node.
func (s *Sim) Node(id election.NodeID) NodeState {
	node := s.node(id)
	now := node.State()
	state := NodeState{
		Round: int(now.Round), Figures: now.Figures, SlotEnd: now.SlotEnd, Flags: node.Flags(),
		Parent: now.Backing.Parent, Since: now.Since, Depth: int(now.Backing.Depth),
		Bundled: now.Bundled, HandOvers: now.HandOvers,
	}
	if now.SlotEnd != election.Never {
		state.SlotStart = now.SlotEnd - protocol.SlotLength(now.Figures)
	}
	if best := node.Best(); best != nil {
		state.Holds = new(claimOf(best))
	}
	for _, c := range slices.Backward(now.Queue) {
		state.Queue = append(state.Queue, claimOf(c))
	}
	return state
}

func (s *Sim) node(id election.NodeID) *protocol.Node { return &s.nodes[s.positions[id]] }

// Load counts the claims that a node has passed on as a bridge.
func (s *Sim) Load(id election.NodeID) int {
	if a := s.attacker(s.positions[id]); a != nil {
		return a.Relayed()
	}
	return s.node(id).State().Relayed
}

// Backs is the candidate that a node backs, or election.Nobody. It may be a
// phantom, which is not in the network: see [election.Name].
func (s *Sim) Backs(id election.NodeID) election.NodeID {
	if c := s.participant(s.positions[id]).Backs(); c != nil {
		return c.Candidate
	}
	return election.Nobody
}

// InFlight yields the messages on their way, soonest due first.
func (s *Sim) InFlight() iter.Seq[Delivery] {
	return s.InFlightTo(func(election.NodeID) bool { return true })
}

// describe fills d in place, which for millions of deliveries is much quicker than to copy one.
func (s *Sim) describe(d *Delivery, p packet, from election.NodeID, due election.Tick) {
	d.From, d.To, d.Sent, d.Due, d.message = from, s.ids[p.to], due-p.latency(), due, p.message
}

// sender follows the receiver's own arc back, which lies nearer in memory than its list of neighbours.
func (s *Sim) sender(p packet) election.NodeID { return s.ids[s.medium.arcsOf(p.to)[p.port()].to] }

// Follow has each later delivery lent to see as it arrives. nil stops that.
func (s *Sim) Follow(see func(*Delivery)) { s.follow = see }

// Messages counts the deliveries so far.
func (s *Sim) Messages() int64 { return s.delivered }

// Flooded counts the records that nodes have passed on in answer to calls. It can reach the square of
// the nodes in few messages, so it says better than they do what such a run has cost.
func (s *Sim) Flooded() int64 { return s.host.Flooded }

// Curve returns a sample for tick 0, for each tick that changed the vote, and
// for the present. A sample holds until the next one.
func (s *Sim) Curve() []Sample {
	curve := append(make([]Sample, 0, len(s.curve)+1), s.curve...)
	if curve[len(curve)-1].Tick < s.now {
		curve = append(curve, s.tally.sample(s.now))
	}
	return curve
}

// Outcome polls the honest nodes as they are now.
func (s *Sim) Outcome() election.Outcome {
	o := election.Outcome{Settled: s.Settled(), Ticks: s.now, LastChange: s.lastChange, Messages: s.delivered}
	poll := s.poll()
	for _, members := range s.components {
		o.Components = append(o.Components, poll.Count(members))
	}
	for _, at := range s.positions {
		if s.attacker(at) == nil {
			o.Flags = append(o.Flags, s.nodes[at].Flags()...)
		}
	}
	return o
}

func (s *Sim) poll() protocol.Poll {
	ballot := func(id election.NodeID) (best, backs *protocol.Claim) { return s.node(id).Ballot() }
	poll := protocol.Poll{Protocol: s.host.Protocol, Network: s.network, Ballot: ballot}
	if len(s.captured) == 0 {
		return poll
	}
	if s.referee == nil {
		s.referee = centre.NewReferee(s.network, s.config.Settings, election.Profiles(s.network, s.config.Weights))
	}
	poll.Captured = func(id election.NodeID) bool { return s.attacker(s.positions[id]) != nil }
	poll.Rightful = s.referee.Leader
	return poll
}
