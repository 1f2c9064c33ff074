package queue

import (
	"iter"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/sim"
)

const (
	// mostOfAClass bounds how long a look at the server holds up its requests.
	mostOfAClass = 10_000
	// sampleInterval is the time between two points of the server's charts.
	sampleInterval = 250 * time.Millisecond
)

// serverFeed is the real traffic of the embedded server, which goes on whether
// or not anybody watches.
type serverFeed struct {
	scheduler *live.Scheduler
	began     time.Duration // when the watching did, on the server's clock
	snapshot  live.Snapshot
	classes   []live.ClassState // in order of appearance, so that each keeps its index
	timeline  []sim.Sample
}

func newServerFeed(scheduler *live.Scheduler) *serverFeed {
	f := &serverFeed{scheduler: scheduler, began: scheduler.Snapshot(0).Now}
	f.step(&selection{})
	return f
}

func (f *serverFeed) index(class scheduling.Class) int {
	i := slices.IndexFunc(f.classes, func(c live.ClassState) bool { return c.Class.Name == class.Name })
	if i < 0 {
		i, f.classes = len(f.classes), append(f.classes, live.ClassState{Class: class})
	}
	return i
}

func (f *serverFeed) plain(r live.Request) request {
	return request{Number: r.Number, Class: f.index(r.Class), Arrived: r.Arrived}
}

func (f *serverFeed) advance(_ time.Duration, followed *selection) error {
	f.step(followed)
	return nil
}

func (f *serverFeed) step(followed *selection) {
	f.snapshot = f.scheduler.Snapshot(mostOfAClass)
	for _, c := range f.snapshot.Classes {
		i := f.index(c.Class)
		f.classes[i] = c
	}
	f.sample()
	if s := f.state(); followed.followed() && !f.holds(followed.request) {
		followed.leave(unseen, s.now)
		if gone, ok := s.departure(followed.Number); ok {
			followed.fate, followed.waited = gone.fate, gone.waited
		}
	}
}

// holds reports whether r is still waiting.
func (f *serverFeed) holds(r request) bool {
	return slices.ContainsFunc(f.classes[r.Class].Waiting, func(other live.Request) bool { return other.Number == r.Number })
}

// unseen is the fate of a request that left among too many to be listed.
const unseen scheduling.Fate = "gone"

func (f *serverFeed) sample() {
	sample := sim.Sample{Time: f.snapshot.Now - f.began}
	if n := len(f.timeline); n > 0 && sample.Time-f.timeline[n-1].Time < sampleInterval {
		return
	}
	for _, c := range f.classes {
		sample.Counts, sample.Waits = append(sample.Counts, c.Counts), append(sample.Waits, c.Waits)
	}
	f.timeline = append(f.timeline[max(len(f.timeline)-sim.TimelineLength, 0):], sample)
}

func (f *serverFeed) state() state {
	s := state{now: f.snapshot.Now, config: f.snapshot.Config.Config, reason: f.snapshot.Reason, waiting: f.waiting}
	for _, outcome := range f.snapshot.Recent {
		s.departed = append(s.departed,
			selection{request: f.plain(outcome.Request), waited: outcome.Waited, fate: outcome.Fate})
	}
	if f.snapshot.Leader.Number != 0 {
		s.leader = f.plain(f.snapshot.Leader)
	}
	for _, c := range f.classes {
		s.classes = append(s.classes, classState{c.Class, c.Counts})
	}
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

func (f *serverFeed) done() bool { return false }

func (f *serverFeed) length() time.Duration { return 0 }

func (f *serverFeed) view() view.View {
	var classes []scheduling.Class
	for _, c := range f.classes {
		classes = append(classes, c.Class)
	}
	for i := range f.timeline { // a class had nothing before it appeared
		sample := &f.timeline[i]
		sample.Counts = append(sample.Counts, make([]scheduling.Counts, len(classes)-len(sample.Counts))...)
		sample.Waits = append(sample.Waits, make([]scheduling.Waits, len(classes)-len(sample.Waits))...)
	}
	charts := queuecmd.TimelineCharts(f.timeline, classes, arrived(f.state()))
	for i := range charts {
		charts[i].X.Label = "Time (s)"
	}
	charts[1].Y.Label = "Wait so far (ms)"
	columns := []view.Column{view.Words("Request"), view.Words("Class"), view.Figures("Level"), view.Words("Fate")}
	weights := f.snapshot.Config.Weights
	recent := view.NewTable("Latest requests", columns, f.snapshot.Recent, func(o live.Outcome) []view.Cell {
		level := weights.Level(o.Class)
		return []view.Cell{
			view.Text(o.Method + " " + o.Path), view.Text(o.Class.Name),
			view.Number(level, numberText(level)), view.Text(string(o.Fate)),
		}
	})
	v := queuecmd.NewDemoResult(f.snapshot).View()
	v.Tables, v.Charts = append(v.Tables, recent), charts
	return v
}

func (f *serverFeed) latest() string {
	result := queuecmd.NewDemoResult(f.snapshot)
	return result.View().Sentence + view.When(result.Overall.Arrived == 0, " Send one in the Requests tab, or press Burst.")
}
