package tcp

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// pollInterval is how often the coordinator looks at the nodes.
const pollInterval = 2 * time.Millisecond

// epochRun is one epoch in progress. Only the coordinator, which is the goroutine that called Run, starts one.
// It does so on fresh connections, so a kill really closes a node's sockets.
type epochRun struct {
	*Election
	clock   *clock
	runners []*runner // by node; nil for the dead
	ends    election.Tick
	giveUp  election.Tick
}

// play runs an epoch until the tick at which it ends, or if that is Never,
// until the run is over.
func (e *Election) play(parent context.Context, sockets Sockets, ends election.Tick) error {
	var (
		m       mesh
		running sync.WaitGroup
	)
	ctx, cancel := context.WithCancelCause(parent)
	defer running.Wait()
	defer m.close()
	defer cancel(nil)
	if err := m.connect(ctx, sockets, e.network, e.dead); err != nil {
		return cmp.Or(parent.Err(), fmt.Errorf("cannot link the nodes: %w", err))
	}

	s := e.open(&m, ends)
	for id, r := range s.runners {
		if r == nil {
			continue
		}
		fail := func(err error) { cancel(fmt.Errorf("node %q: %w", e.graph.Node(r.id).ID, err)) }
		running.Go(func() { fail(r.serve(ctx)) })
		for port, link := range m.ends[id] {
			running.Go(func() { fail(r.inbox.fill(protocol.Port(port), link)) })
		}
	}
	return s.watch(ctx)
}

// open starts every living node, whose hello then waits to be flushed.
func (e *Election) open(m *mesh, ends election.Tick) *epochRun {
	s := &epochRun{
		Election: e, runners: make([]*runner, len(e.nodes)), ends: ends, giveUp: e.now + e.protocol.Patience(),
	}
	s.clock = newClock(time.Now, e.now, e.held)
	e.log.restart(s.clock, len(e.nodes))
	e.log.record(sim.Sample{Tick: e.now})
	for _, a := range e.due() {
		e.makeAttacker(a)
	}
	for id := range election.NodeID(len(e.nodes)) {
		r := &runner{
			id: id, node: &e.nodes[id], clock: s.clock, log: &e.log, inbox: newInbox(),
			seen: citations{}, timer: election.Never,
		}
		if e.captured(id) {
			r.node = e.attackers[id]
		}
		if e.dead[id] {
			r.node.Stop()
			continue
		}
		for _, link := range m.ends[id] {
			r.links = append(r.links, bufio.NewWriterSize(link, linkBuffer))
		}
		r.apply(e.now, r.node.Start(e.now, e.epoch, e.network.Neighbours(id)))
		s.runners[id] = r
	}
	s.clock.runTo(s.horizon())
	return s
}

// watch follows the vote, and prompts the attackers, until the epoch is over.
func (s *epochRun) watch(ctx context.Context) error {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	components := s.components()
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-ticker.C:
		}
		if s.now, s.held = s.clock.now(); s.now == s.ends {
			return nil
		}
		s.capture()
		idle := s.clock.idle()
		s.now, s.held = s.clock.now() // no earlier than the work that made it idle
		s.log.record(s.log.sample(s.now, components, s.captured))
		holding := idle && s.release()
		s.settled = idle && !holding
		if s.nextEvent() == election.Never && (s.settled || s.now >= s.giveUp) {
			return nil
		}
		if (!holding || s.now >= s.giveUp) && s.clock.skipSilence() {
			s.wakeAll()
		}
	}
}

// nextEvent is the tick of the next kill, cut or capture, or Never.
func (s *epochRun) nextEvent() election.Tick {
	next := s.ends
	for _, a := range s.config.Attacks {
		if !s.captured(a.Node) {
			next = min(next, a.At)
		}
	}
	return next
}

// horizon is the tick at which the clock must wait for the coordinator.
func (s *epochRun) horizon() election.Tick {
	if next := s.nextEvent(); next != election.Never {
		return next
	}
	return s.giveUp
}

// wakeAll has each node reset its alarm, after the clock has jumped.
func (s *epochRun) wakeAll() {
	for _, r := range s.runners {
		if r != nil {
			r.inbox.notify()
		}
	}
}
