// Package sim runs an election on a simulated network, one tick at a time.
// Delays and losses are drawn from a seed, so a run can be repeated exactly.
// Start at [New], then call [Sim.Run], or [Sim.Step] to watch.
package sim

import (
	"context"
	"hash/maphash"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Sim is an election in progress. It is not safe for concurrent use.
type Sim struct {
	graph  *topology.Graph // as it was before any kill or cut
	config Config
	host   *protocol.Host
	nodes  []protocol.Node // by position
	now    election.Tick

	delivered  int64
	lastChange election.Tick
	curve      []Sample

	follow   func(*Delivery)
	followed Delivery          // the one that follow is lent
	senders  []election.NodeID // of the tick's deliveries, if they are followed

	memoryOrder
	captures
	epoch
}

// epoch is the state that a kill or a cut replaces.
type epoch struct {
	number     protocol.Epoch
	began      election.Tick
	network    *topology.Graph
	dead       []bool
	components [][]election.NodeID
	medium     medium
	tally      tally
	alarms     alarms
	timers     int             // how many honest nodes have one set
	referee    *centre.Referee // made when an attack is first judged
	giveUp     election.Tick
	ends       election.Tick // the tick of the next kill or cut, or Never
}

// New returns a run at tick 0, with every node's hello in flight.
func New(g *topology.Graph, c Config) (*Sim, error) {
	if err := c.Check(g); err != nil {
		return nil, err
	}
	p, err := protocol.New(g, c.Settings, c.MaxDelay())
	if err != nil {
		return nil, err
	}
	s := &Sim{graph: g, config: c.clone(), memoryOrder: newMemoryOrder(g), nodes: make([]protocol.Node, g.Len())}
	secret, trust := maphash.MakeSeed(), make([]float64, g.Len())
	s.host = protocol.NewHost(p, func(id election.NodeID) float64 { return trust[id] })
	for at, id := range s.ids {
		trust[id] = g.Node(id).Trust
		s.nodes[at] = protocol.NewNode(s.host, id, &idealKeys{secret: secret, owner: id})
	}
	s.schedule(c.Attacks...)
	s.startEpoch()
	return s, nil
}

// startEpoch restarts every node at once. Messages in flight are void.
func (s *Sim) startEpoch() {
	network, dead := s.config.Survivors(s.graph, s.now)
	var components [][]election.NodeID
	for _, members := range network.Components() {
		if !dead[members[0]] {
			components = append(components, members)
		}
	}
	s.epoch = epoch{
		number: s.number + 1, began: s.now, network: network, dead: dead, components: components,
		medium: newMedium(network, s.memoryOrder, s.config, s.now),
		tally:  newTally(len(s.nodes), components),
		alarms: newAlarms(s.host.Horizon()),
		giveUp: s.now + s.host.Patience(),
		ends:   s.config.NextDisturbance(s.now),
	}
	s.lastChange = s.now // every node gives up its candidate
	for _, a := range s.dueAttacks() {
		s.makeAttacker(a)
	}
	for at, id := range s.ids {
		s.start(position(at), id)
	}
	s.record()
}

func (s *Sim) start(at position, id election.NodeID) {
	switch a := s.attacker(at); {
	case s.dead[id]:
		s.participant(at).Stop()
	case a != nil:
		s.tally.exclude(id, nil)
		s.applyAttacker(at, election.Never, a.Start(s.now, s.number, s.network.Neighbours(id)))
	default:
		s.apply(at, nil, election.Never, s.nodes[at].Start(s.now, s.number, s.network.Neighbours(id)))
	}
}

// Step advances one tick: its deliveries, then its timers, then its kills, cuts
// and captures. It does nothing once the run is done.
func (s *Sim) Step() {
	if s.Done() {
		return
	}
	s.release()
	s.now++
	s.deliver(s.medium.arrivals(s.now))
	s.alarms.ring(s.now, len(s.nodes), func(at position) election.Tick { return s.nodes[at].Timer() }, s.wake)
	if s.now == s.ends {
		s.startEpoch()
	}
	s.capture()
	s.record()
}

func (s *Sim) deliver(packets []packet) {
	s.delivered += int64(len(packets))
	if s.follow != nil { // in a loop of their own, the processor waits for many at once
		s.senders = s.senders[:0]
		for _, p := range packets {
			s.senders = append(s.senders, s.sender(p))
		}
	}
	for i, p := range packets {
		if a := s.attacker(p.to); a != nil {
			timer := a.Timer()
			s.applyAttacker(p.to, timer, a.Receive(s.now, p.port(), p.message))
		} else {
			node := &s.nodes[p.to]
			backs, timer := node.Backs(), node.Timer()
			s.apply(p.to, backs, timer, node.Receive(s.now, p.port(), p.message))
		}
		if s.follow != nil {
			s.describe(&s.followed, p, s.senders[i], s.now)
			s.followed.Refused = s.attacker(p.to) == nil && s.host.Refused()
			s.follow(&s.followed)
		}
	}
}

func (s *Sim) wake(positions []position) {
	for _, at := range positions {
		if a := s.attacker(at); a != nil {
			if a.Timer() == s.now {
				s.applyAttacker(at, s.now, a.Wake(s.now))
			}
		} else if node := &s.nodes[at]; node.Timer() == s.now {
			backs := node.Backs()
			s.apply(at, backs, s.now, node.Wake(s.now))
		}
	}
}

// apply carries out what an honest node did in one call, given whom it backed and its
// timer from before the call.
func (s *Sim) apply(at position, backs *protocol.Claim, timer election.Tick, sends []protocol.Send) {
	for _, send := range sends {
		s.medium.send(s.now, at, send)
	}
	node := &s.nodes[at]
	if now := node.Backs(); now != backs && (backs == nil || now.Candidate != backs.Candidate) {
		s.tally.move(s.ids[at], backs, now)
		s.lastChange = s.now
	}
	if next := node.Timer(); next != timer {
		if timer != election.Never {
			s.timers--
		}
		if next != election.Never {
			s.timers++
			s.alarms.set(s.now, next, at)
		}
	}
}

// record adds the present tick to the curve if anything has changed.
func (s *Sim) record() {
	if last := len(s.curve) - 1; last >= 0 && s.curve[last].Tick == s.now {
		s.curve = s.curve[:last]
	}
	sample, last := s.tally.sample(s.now), len(s.curve)-1
	if last < 0 || s.curve[last].Candidates != sample.Candidates || s.curve[last].Consensus != sample.Consensus {
		s.curve = append(s.curve, sample)
	}
}

// Run steps until the run is done or ctx is cancelled. It calls progress, if
// not nil, after each tick.
func (s *Sim) Run(ctx context.Context, progress func(Sample)) error {
	for !s.Done() {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.SkipSilence(election.Never)
		s.Step()
		if progress != nil {
			progress(s.tally.sample(s.now))
		}
	}
	return nil
}

// SkipSilence moves on over ticks in which nothing can happen, as when every node waits for a time-out.
// It stops before the next in which something can, and at the latest at limit.
func (s *Sim) SkipSilence(limit election.Tick) {
	next := s.nextEvent()
	switch {
	case s.Done() || s.medium.inFlight > 0 || s.alarms.pending > 0:
		return
	case s.timers > 0 && next == election.Never:
		next = min(s.alarms.far, s.giveUp)
	case s.holding() && s.timers == 0 && s.now < s.giveUp:
		return
	default:
		next = min(next, s.alarms.far)
	}
	s.now = max(s.now, min(next-1, limit))
}

// Settled reports whether no honest node has a timer, no message is in flight,
// and no attacker is holding a claim back.
func (s *Sim) Settled() bool { return s.quiet() && !s.holding() }

func (s *Sim) quiet() bool { return s.timers == 0 && s.medium.inFlight == 0 }

// nextEvent is the tick of the next kill, cut or capture, or Never.
func (s *Sim) nextEvent() election.Tick {
	if len(s.pending) > 0 {
		return min(s.ends, s.pending[0].At)
	}
	return s.ends
}

// Done reports whether the run has settled or run out of time, with no kill, cut
// or capture still to come.
func (s *Sim) Done() bool {
	return s.nextEvent() == election.Never && (s.Settled() || s.now >= s.giveUp)
}

// Kill takes a node out now, and starts a new epoch.
func (s *Sim) Kill(id election.NodeID) error {
	c := s.Config()
	c.Kills = append(c.Kills, Kill{Node: id, At: s.now})
	return s.disturb(c)
}

// Cut takes a link out now, and starts a new epoch.
func (s *Sim) Cut(a, b election.NodeID) error {
	c := s.Config()
	c.Cuts = append(c.Cuts, Cut{A: a, B: b, At: s.now})
	return s.disturb(c)
}

func (s *Sim) disturb(c Config) error {
	if err := c.Check(s.graph); err != nil {
		return err
	}
	s.config = c
	s.startEpoch()
	return nil
}
