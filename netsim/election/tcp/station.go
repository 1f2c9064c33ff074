package tcp

import (
	"bufio"
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/trustbench/trustbench/netsim/election"
)

// linkBuffer is small, since a run has thousands of links and most frames are short.
const linkBuffer = 2048

// station drives one node through one epoch, on a goroutine of its own.
type station struct {
	id    election.NodeID
	clock *clock
	log   *log
	inbox *inbox

	mu    sync.Mutex // lets the lab interrupt
	node  election.Participant
	seen  citations
	links []*bufio.Writer // by port
	// What the clock and the log were last told.
	timer election.Tick
	best  *election.Claim
}

// serve hands the node its messages and wakes it, until ctx ends or a link fails.
func (s *station) serve(ctx context.Context) error {
	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.inbox.bell:
		case <-alarm.C:
		}
		timer, err := s.work(ctx)
		if err != nil {
			return err
		}
		if alarm.Stop(); timer != election.Never {
			now, _ := s.clock.now()
			alarm.Reset(span(timer - now))
		}
	}
}

// work takes the messages that have arrived, and then the timer if it is due.
// It returns the next timer.
func (s *station) work(ctx context.Context) (election.Tick, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.inbox.take() {
		if err := cmp.Or(ctx.Err(), s.receive(f)); err != nil {
			return 0, err
		}
	}
	if now, _ := s.clock.now(); now >= s.timer {
		s.apply(now, s.node.Wake(now))
	}
	for _, link := range s.links {
		if err := link.Flush(); err != nil {
			return 0, err
		}
	}
	return s.timer, nil
}

func (s *station) receive(f frame) error {
	sent, message, err := s.seen.decode(f.body)
	if err != nil {
		return err
	}
	now, _ := s.clock.now()
	s.apply(now, s.node.Receive(now, f.from, message))
	s.log.delivered.Add(1)
	s.clock.fly(sent, -1)
	return nil
}

// interrupt calls act while the node is at rest, and sends what it returns.
func (s *station) interrupt(act func(now election.Tick) []election.Send) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now, _ := s.clock.now()
	s.apply(now, act(now))
	s.inbox.ring()
}

// apply carries out what the node did in one call.
func (s *station) apply(now election.Tick, sends []election.Send) {
	for _, send := range sends {
		links := s.links
		if send.To != election.Everyone {
			links = links[send.To : send.To+1]
		}
		s.clock.fly(now, len(links))
		frame := encode(now, send.Message)
		for _, link := range links {
			_, _ = link.Write(frame) // Flush reports a failure
		}
	}
	if node, honest := s.node.(*election.Node); honest && node.Best() != s.best {
		s.best = node.Best()
		s.log.move(s.clock, s.id, s.best)
	}
	if timer := s.node.Timer(); timer != s.timer {
		s.clock.moveTimer(s.timer, timer)
		s.timer = timer
	}
}
