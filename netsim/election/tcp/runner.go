package tcp

import (
	"bufio"
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// linkBuffer is small, since a run has thousands of links and most frames are short.
const linkBuffer = 2048

// runner drives one node through one epoch, on a goroutine of its own.
type runner struct {
	id    election.NodeID
	clock *clock
	log   *log
	inbox *inbox

	mu    sync.Mutex // lets the coordinator interrupt
	node  protocol.Participant
	seen  citations
	links []*bufio.Writer // by port
	// What the clock and the log were last told.
	timer election.Tick
	backs *protocol.Claim
}

// serve hands the node its messages and wakes it, until ctx ends or a link fails.
func (r *runner) serve(ctx context.Context) error {
	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-r.inbox.wakeup:
		case <-alarm.C:
		}
		timer, err := r.work(ctx)
		if err != nil {
			return err
		}
		if alarm.Stop(); timer != election.Never {
			now, _ := r.clock.now()
			alarm.Reset(span(timer - now))
		}
	}
}

// work takes the messages that have arrived, and then the timer if it is due.
// It returns the next timer.
func (r *runner) work(ctx context.Context) (election.Tick, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, f := range r.inbox.take() {
		if err := cmp.Or(ctx.Err(), r.receive(f)); err != nil {
			return 0, err
		}
	}
	if now, _ := r.clock.now(); now >= r.timer {
		r.apply(now, r.node.Wake(now))
	}
	for _, link := range r.links {
		if err := link.Flush(); err != nil {
			return 0, err
		}
	}
	return r.timer, nil
}

func (r *runner) receive(f frame) error {
	sent, message, err := r.seen.decode(f.body)
	if err != nil {
		return err
	}
	now, _ := r.clock.now()
	r.apply(now, r.node.Receive(now, f.from, message))
	r.log.delivered.Add(1)
	r.clock.countInFlight(sent, -1)
	return nil
}

// interrupt calls act while the node is at rest, and sends what it returns.
func (r *runner) interrupt(act func(now election.Tick) []protocol.Send) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now, _ := r.clock.now()
	r.apply(now, act(now))
	r.inbox.notify()
}

// apply carries out what the node did in one call.
func (r *runner) apply(now election.Tick, sends []protocol.Send) {
	for _, send := range sends {
		links := r.links
		if send.To != protocol.Everyone {
			links = links[send.To : send.To+1]
		}
		r.clock.countInFlight(now, len(links))
		frame := encode(now, send.Message)
		for _, link := range links {
			_, _ = link.Write(frame) // Flush reports a failure
		}
	}
	if node, honest := r.node.(*protocol.Node); honest && node.Backs() != r.backs {
		r.backs = node.Backs()
		r.log.move(r.clock, r.id, r.backs)
	}
	if timer := r.node.Timer(); timer != r.timer {
		r.clock.moveTimer(r.timer, timer)
		r.timer = timer
	}
}
