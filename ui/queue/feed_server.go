package queue

import (
	"iter"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// mostOfAClass bounds how long a look at the server holds up its requests.
const mostOfAClass = 10_000

// serverFeed is the real traffic of the embedded server, which goes on whether
// or not anybody watches.
type serverFeed struct {
	tally
	scheduler *live.Scheduler
	hear      func(sim.Event)
}

func newServerFeed(scheduler *live.Scheduler) *serverFeed {
	f := &serverFeed{scheduler: scheduler, hear: func(sim.Event) {}}
	f.began = scheduler.Snapshot(0).Now
	f.step()
	return f
}

func (f *serverFeed) plain(r live.Request) request {
	return request{Number: r.Number, Class: f.index(r.Class), Arrived: r.Arrived}
}

func (f *serverFeed) listen(hear func(sim.Event)) { f.hear = hear }

func (f *serverFeed) advance(time.Duration) error {
	f.step()
	return nil
}

// step takes a snapshot, and tells of the requests that have come or left since the last.
func (f *serverFeed) step() {
	before := f.snapshot
	f.add(f.scheduler.Snapshot(mostOfAClass))
	tell := func(kind sim.EventKind, r live.Request, after time.Duration, reason scheduling.Reason) {
		f.hear(sim.Event{
			At: r.Arrived + after, Kind: kind, Reason: reason,
			Request: sim.Request{Number: r.Number, Class: f.index(r.Class), Arrived: r.Arrived},
		})
	}
	for _, c := range f.snapshot.Classes {
		if n := len(c.Waiting); n > 0 && c.Waiting[n-1].Arrived > before.Now {
			tell(sim.Arrived, c.Waiting[n-1], 0, scheduling.Reason{})
		}
	}
	for _, o := range f.snapshot.Recent {
		switch {
		case slices.Contains(before.Recent, o):
			return
		case o.Fate == scheduling.Served:
			tell(sim.Started, o.Request, o.Waited, o.Reason)
		case o.Fate == scheduling.Rejected && o.Waited == 0:
			tell(sim.Rejected, o.Request, 0, o.Reason)
		case o.Fate == scheduling.Rejected:
			tell(sim.Displaced, o.Request, o.Waited, o.Reason)
		case o.Fate == scheduling.TimedOut:
			tell(sim.TimedOut, o.Request, o.Waited, o.Reason)
		}
	}
}

func (f *serverFeed) state() state {
	s := state{reason: f.snapshot.Reason}
	for _, outcome := range f.snapshot.Recent {
		s.departed = append(s.departed,
			selection{request: f.plain(outcome.Request), waited: outcome.Waited, fate: outcome.Fate})
	}
	if f.snapshot.Leader.Number != 0 {
		s.leader = f.plain(f.snapshot.Leader)
	}
	s.State = f.counts()
	s.Waiting = f.waiting
	return s
}

func (f *serverFeed) waiting(class int) iter.Seq[request] {
	return func(yield func(request) bool) {
		for _, r := range f.classes[class].Waiting {
			if !yield(request{Number: r.Number, Class: class, Arrived: r.Arrived}) {
				return
			}
		}
	}
}

func (f *serverFeed) view(key stage.Key) view.View {
	columns := []view.Column{view.Words("Request"), view.Words("Class"), view.Figures("Level"), view.Words("Fate")}
	weights := f.snapshot.Config.Weights
	recent := view.NewTable("Latest requests", columns, f.snapshot.Recent, func(o live.Outcome) []view.Cell {
		level := weights.Level(o.Class)
		return []view.Cell{
			view.Text(o.Method + " " + o.Path), view.Text(o.Class.Name),
			view.Number(level, numberText(level)), view.Text(string(o.Fate)),
		}
	})
	v := f.tally.view(key)
	v.Tables = append(v.Tables, recent)
	v.Sentence += view.When(f.counts().Total().Arrived == 0, " Send one in the Requests tab, or press Burst.")
	return v
}
