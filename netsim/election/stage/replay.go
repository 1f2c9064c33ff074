// Package stage shows an election at work: claims in flight, slots running down, bundles
// climbing to the officer, and the hand-over. It draws what the simulator did, and knows no window.
//
// Start at [Record], which holds the election once to make a [Recording]. Its At goes to any
// tick, and [Replay.Paint] puts that moment on a scene of the network. What is drawn depends only
// on the moment, and not on whether it was played or jumped to.
package stage

import (
	"context"
	"math"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Replay is a recorded election at one moment. The simulator is deterministic, so going
// back is running it again from the start. A Replay is not safe for concurrent use.
type Replay struct {
	*Recording
	sim *sim.Sim
	// time is in ticks, and its whole part is the simulator's.
	time    float64
	witness witness
	votes   []election.NodeID // whom each node backs
	counted election.Tick     // the tick that votes is of
}

// midway is where in a tick a replay rests: a message that has just been sent is by then clear of its sender.
const midway = 0.5

// Record holds an election, and returns it at its end. progress is as for [sim.Sim.Run].
func Record(ctx context.Context, g *topology.Graph, config sim.Config, progress func(sim.Sample)) (*Replay, error) {
	r, err := newReplay(&Recording{graph: g, config: config})
	if err != nil {
		return nil, err
	}
	recorder := newRecorder(r.Recording, r.sim)
	r.sim.Follow(func(d *sim.Delivery) {
		r.witness.see(d)
		recorder.see(d)
	})
	err = r.sim.Run(ctx, func(now sim.Sample) {
		recorder.note()
		if progress != nil {
			progress(now)
		}
	})
	if err != nil {
		return nil, err
	}
	recorder.finish()
	r.time = float64(r.sim.Now()) + midway
	return r, nil
}

// At returns a new replay of the election, at a tick or else at its end.
func (o *Recording) At(ctx context.Context, tick election.Tick) (*Replay, error) {
	r, err := newReplay(o)
	if err != nil {
		return nil, err
	}
	return r, r.runTo(ctx, tick)
}

func newReplay(o *Recording) (*Replay, error) {
	s, err := sim.New(o.graph, o.config)
	if err != nil {
		return nil, err
	}
	r := &Replay{Recording: o, sim: s, witness: witness{sim: s}, counted: election.Never}
	s.Follow(r.witness.see)
	return r, nil
}

func (r *Replay) runTo(ctx context.Context, tick election.Tick) error {
	for r.sim.Now() < tick && !r.sim.Done() {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.stepToward(tick)
	}
	r.time = float64(r.sim.Now()) + midway
	return nil
}

// stepToward plays the next tick in which anything can happen, and goes no further than limit.
func (r *Replay) stepToward(limit election.Tick) {
	r.sim.SkipSilence(limit - 1)
	r.sim.Step()
}

// Sim is the simulator at the present tick. It is there to be looked at: do not step or disturb it.
func (r *Replay) Sim() *sim.Sim { return r.sim }

// Timeline is that of the whole election.
func (o *Recording) Timeline() Timeline { return o.timeline }

// Position is the place of the present tick on the timeline.
func (r *Replay) Position() float64 { return r.timeline.Position(float64(r.sim.Now())) }

// Advance moves on along the timeline. It stops short once tired says so, which
// slows a large election down rather than freezing whatever shows it.
func (r *Replay) Advance(by float64, tired func() bool) {
	r.time = r.timeline.Time(r.timeline.Position(r.time) + by)
	for float64(r.sim.Now()+1) <= r.time && !r.sim.Done() {
		r.stepToward(election.Tick(r.time))
		if tired() && float64(r.sim.Now()+1) <= r.time {
			r.time = float64(r.sim.Now())
		}
	}
	r.time = min(r.time, float64(r.timeline.End)+midway)
}

// Step plays one tick, or the rest of a silence.
func (r *Replay) Step() {
	next := r.sim.Now() + 1
	if silence, ok := r.timeline.SilenceAt(r.sim.Now()); ok {
		next = silence.To
	}
	_ = r.runTo(context.Background(), next) // it fails only if it is cancelled
}

// Pace is how far along the timeline a second of watching should go. It is slow while there are
// pills to read, unless the election would then outlast anyone's patience.
func (r *Replay) Pace() float64 {
	const reading, leisurely, longestSeconds = 4, 12, 20
	if needed := r.timeline.Length() / longestSeconds; needed > 2*leisurely || !r.small() {
		return math.Max(needed, leisurely)
	}
	for d := range r.sim.InFlight() {
		if r.isNews(d) {
			return reading
		}
	}
	return leisurely
}

// Log returns the latest deliveries, newest first. Going back brings earlier ones into it again.
func (r *Replay) Log() []sim.Delivery { return r.witness.latest() }

// Backs is the candidate that a node backs, or election.Nobody. It may be a phantom.
func (r *Replay) Backs(node election.NodeID) election.NodeID {
	switch {
	case r.counted == r.sim.Now():
		return r.votes[node]
	case !r.sim.Alive(node):
		return election.Nobody
	}
	return r.sim.Backs(node)
}

// allVotes returns what Backs does for every node.
func (r *Replay) allVotes() []election.NodeID {
	if r.counted != r.sim.Now() {
		r.votes, r.counted = slices.Grow(r.votes[:0], r.graph.Len())[:r.graph.Len()], r.sim.Now()
		r.sim.Votes(r.votes)
	}
	return r.votes
}

// Heard says from which neighbour, and when, a node first heard of the candidate that it backs.
// It is from election.Nobody if that was the node's own idea.
func (r *Replay) Heard(node election.NodeID) (from election.NodeID, at election.Tick) {
	state := r.sim.Node(node)
	if state.Holds == nil || state.Holds.Candidate == r.sim.Backs(node) {
		return state.Parent, state.Since
	}
	if told, ok := r.witness.told(node); ok && state.Parent != election.Nobody {
		return told.from, told.at
	}
	return election.Nobody, state.Since
}

// Leads reports whether a node is a leader, of an election that is over.
func (r *Replay) Leads(node election.NodeID) bool {
	now := r.stretchAt(r.sim.Now())
	return now.over && slices.Contains(now.heads, node)
}

// Attacks lists the captures that have happened by now.
func (r *Replay) Attacks() []sim.Attack {
	return slices.DeleteFunc(slices.Clone(r.config.Attacks), func(a sim.Attack) bool { return a.At > r.sim.Now() })
}

// hostile reports whether a candidate is a phantom, or has been captured by now.
func (r *Replay) hostile(candidate election.NodeID) bool {
	return election.IsPhantom(r.graph, candidate) || slices.ContainsFunc(r.config.Attacks, func(a sim.Attack) bool {
		return a.Node == candidate && a.At <= r.sim.Now()
	})
}
