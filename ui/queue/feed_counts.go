package queue

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

const (
	readingInterval = time.Second
	readingTimeout  = 5 * time.Second
)

// countsFeed is a real server that tells only its counts. It is asked in the
// background, and only while it is being watched.
type countsFeed struct {
	tally
	read     func(context.Context) (live.Snapshot, error)
	started  time.Time
	asked    time.Time
	answer   chan reading // nil unless one is awaited
	failure  error        // of the last reading
	readings int
}

type reading struct {
	live.Snapshot
	err error
}

// newCountsFeed returns a feed that has yet to ask. Of a snapshot it needs Config, Busy, and each
// class's Class and Counts, in which Left is those waiting. It charts their Waits if there are any.
func newCountsFeed(read func(context.Context) (live.Snapshot, error)) *countsFeed {
	return &countsFeed{read: read, started: time.Now()}
}

func (f *countsFeed) state() state { return state{State: f.counts(), readings: f.readings} }

func (*countsFeed) listen(func(sim.Event)) {}

func (f *countsFeed) advance(time.Duration) error {
	f.step()
	return nil
}

// step takes the answer if it has come, and asks again when that is due.
func (f *countsFeed) step() {
	select {
	case got := <-f.answer:
		f.answer, f.failure = nil, got.err
		f.readings++
		if got.err == nil {
			f.add(got.Snapshot)
		}
	default:
	}
	if f.answer != nil || time.Since(f.asked) < readingInterval {
		return
	}
	answer := make(chan reading, 1)
	f.answer, f.asked = answer, time.Now()
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), readingTimeout)
		defer cancel()
		snapshot, err := f.read(ctx)
		snapshot.Now = time.Since(f.started)
		answer <- reading{snapshot, err}
	}()
}

func (f *countsFeed) view(key stage.Key) view.View {
	v := f.tally.view(key)
	switch {
	case f.failure != nil:
		v.Verdict = view.Open
		v.Sentence = "The server's counts could not be read: " + view.Explain(f.failure, view.Window)
		v.Basis = []string{"asked again every second"}
	case f.timeline == nil:
		v.Sentence, v.Basis = "Asking the server for its counts…", nil
	}
	return v
}

// A remoteSource is the part of a source that is the same for all real traffic that can only be
// watched. Its settings have speed 0. It has no command, and is started by Run and never by an edit.
type remoteSource struct{ sourceSettings }

func (s *remoteSource) edited() { s.revealFault() }

func (*remoteSource) task() task { return task{} }

func (*remoteSource) end(action.Result) feed { return blankFeed{} }
