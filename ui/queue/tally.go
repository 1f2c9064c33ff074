package queue

import (
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// sampleInterval is the least time between two points of a real server's charts.
const sampleInterval = 250 * time.Millisecond

// A tally keeps the counts of a real server from one snapshot to the next. It is
// the part of a feed that all real traffic has in common.
type tally struct {
	snapshot live.Snapshot
	began    time.Duration     // when the watching did, on the snapshots' clock
	classes  []live.ClassState // in order of appearance, so that each keeps its index
	indexes  map[string]int
	timeline []sim.Sample
}

func (t *tally) index(class scheduling.Class) int {
	i, known := t.indexes[class.Name]
	if !known {
		if t.indexes == nil {
			t.indexes = map[string]int{}
		}
		i, t.classes = len(t.classes), append(t.classes, live.ClassState{Class: class})
		t.indexes[class.Name] = i
	}
	return i
}

func (t *tally) add(s live.Snapshot) {
	before := t.counts().Total().Arrived
	t.snapshot = s
	for i, c := range t.classes {
		t.classes[i] = live.ClassState{Class: c.Class}
	}
	for _, c := range s.Classes {
		i := t.index(c.Class)
		t.classes[i] = c
	}
	if t.counts().Total().Arrived < before { // the server has begun to count anew
		t.timeline = nil
	}
	sample := sim.Sample{Time: s.Now - t.began}
	if n := len(t.timeline); n > 0 && sample.Time-t.timeline[n-1].Time < sampleInterval {
		return
	}
	for _, c := range t.classes {
		sample.Counts, sample.Waits = append(sample.Counts, c.Counts), append(sample.Waits, c.Waits)
	}
	t.timeline = append(t.timeline[max(len(t.timeline)-sim.TimelineLength, 0):], sample)
}

// counts returns the state without any single request.
func (t *tally) counts() stage.State {
	s := stage.State{Now: t.snapshot.Now, Settings: t.snapshot.Config, Busy: t.snapshot.Busy}
	for _, c := range t.classes {
		s.Classes = append(s.Classes, stage.Class{Class: c.Class, Counts: c.Counts})
	}
	return s
}

func (*tally) done() bool { return false }

func (*tally) length() time.Duration { return 0 }

func (*tally) key() stage.Key { return nil }

func (t *tally) view(key stage.Key) view.View {
	var classes []scheduling.Class
	for _, c := range t.classes {
		classes = append(classes, c.Class)
	}
	for i := range t.timeline { // a class had nothing before it appeared
		sample := &t.timeline[i]
		sample.Counts = append(sample.Counts, make([]scheduling.Counts, len(classes)-len(sample.Counts))...)
		sample.Waits = append(sample.Waits, make([]scheduling.Waits, len(classes)-len(sample.Waits))...)
	}
	v := queuecmd.NewDemoResult(t.snapshot).View()
	v.Charts = queuecmd.TimelineCharts(t.timeline, classes, key)
	for i := range v.Charts {
		v.Charts[i].X.Label = "Time (s)"
	}
	v.Charts[1].Y.Label = "Wait so far (ms)"
	if !slices.ContainsFunc(t.classes, func(c live.ClassState) bool { return c.Waits != scheduling.Waits{} }) {
		v.Charts = v.Charts[:1] // nobody has waited, or the server does not say
	}
	return v
}
