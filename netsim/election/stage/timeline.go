package stage

import (
	"sort"

	"github.com/trustbench/trustbench/netsim/election"
)

// Timeline lays out an election's ticks for watching. A tick is one unit long, but a
// silence, which may last millions of ticks, is as short as a dozen.
type Timeline struct {
	End      election.Tick
	Silences []Silence // in order
	Events   []Event   // in order
}

// Silence is a long stretch with no message in flight, from one tick until just before another.
type Silence struct {
	From, To election.Tick
	// Settled says that the election is over until a kill, a cut or a capture. Otherwise nodes wait for a time-out.
	Settled bool

	position float64 // of From
}

const (
	// shortestSilence is longer than any slot, whose running down is worth watching.
	shortestSilence = 55
	silenceLength   = 12
)

// Event is a moment that is worth finding again.
type Event struct {
	At   election.Tick
	Kind EventKind
}

// EventKind is what happens in an event.
type EventKind uint8

// The kinds of event.
const (
	Captured EventKind = iota
	Lost               // a node is killed, or a link is cut
	Called
	HandedOver
)

// addSilence takes one that follows all the others, if it is long enough to matter.
func (t *Timeline) addSilence(s Silence) {
	if s.To-s.From >= shortestSilence {
		s.position = t.Position(float64(s.From))
		t.Silences = append(t.Silences, s)
	}
}

// lastSilence returns the last one that has begun, by a test that holds for all before it too.
func (t Timeline) lastSilence(begun func(Silence) bool) (Silence, bool) {
	count := sort.Search(len(t.Silences), func(i int) bool { return !begun(t.Silences[i]) })
	if count == 0 {
		return Silence{}, false
	}
	return t.Silences[count-1], true
}

// SilenceAt returns the silence that a tick is in, if any.
func (t Timeline) SilenceAt(tick election.Tick) (Silence, bool) {
	s, ok := t.lastSilence(func(s Silence) bool { return s.From <= tick })
	return s, ok && tick < s.To
}

// Length is the position of the end.
func (t Timeline) Length() float64 { return t.Position(float64(t.End)) }

// Position returns where a time, in ticks, lies.
func (t Timeline) Position(time float64) float64 {
	s, ok := t.lastSilence(func(s Silence) bool { return float64(s.From) <= time })
	switch {
	case !ok:
		return time
	case time < float64(s.To):
		return s.position + (time-float64(s.From))*silenceLength/float64(s.To-s.From)
	}
	return s.position + silenceLength + time - float64(s.To)
}

// Time is the inverse of [Timeline.Position].
func (t Timeline) Time(position float64) float64 {
	s, ok := t.lastSilence(func(s Silence) bool { return s.position <= position })
	into := position - s.position
	switch {
	case !ok:
		return position
	case into < silenceLength:
		return float64(s.From) + into*float64(s.To-s.From)/silenceLength
	}
	return float64(s.To) + into - silenceLength
}

// Before is where a step back from a tick leads: to the tick before, or to the start of a silence.
func (t Timeline) Before(tick election.Tick) election.Tick {
	if s, ok := t.SilenceAt(tick - 1); ok {
		return s.From
	}
	return max(tick-1, 0)
}
