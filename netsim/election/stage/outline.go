package stage

import (
	"cmp"
	"slices"
	"sort"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// outline is what can be known of an election only by holding all of it. It never changes once recorded.
type outline struct {
	graph    *topology.Graph
	config   sim.Config
	timeline Timeline

	stretches []stretch
	handOvers []handOver
	colours   colours
	broken    bool // it ends stolen or split
}

// stretch lasts from a tick until the next stretch.
type stretch struct {
	from  election.Tick
	phase sim.Phase
	// heads has each component's officer while it gathers and hands over, and its leader once all is over.
	heads []election.NodeID
	over  bool
}

// handOver is one that an officer sent.
type handOver struct {
	at              election.Tick
	officer, chosen election.NodeID
}

func (o *outline) stretchAt(tick election.Tick) stretch {
	return o.stretches[sort.Search(len(o.stretches), func(i int) bool { return o.stretches[i].from > tick })-1]
}

// recorder fills in an outline as it follows a run.
type recorder struct {
	*outline
	sim *sim.Sim

	claims []int32 // how often each node's claim was delivered
	// These are of the present epoch.
	began  election.Tick
	named  map[election.NodeID]bool // by a hand-over
	called bool

	quiet  *Silence      // since the last message arrived; nil while any is in flight
	looked election.Tick // when the phase was last looked at
	news   bool          // a message has come that may mean another phase
}

func newRecorder(o *outline, s *sim.Sim) *recorder {
	r := &recorder{outline: o, sim: s, claims: make([]int32, o.graph.Len()), named: map[election.NodeID]bool{}}
	r.note()
	return r
}

// see follows a delivery. The first of a call or a hand-over is always from the officer itself.
func (r *recorder) see(d sim.Delivery) {
	switch kind := d.Kind(); {
	case d.Refused:
	case kind == sim.KindClaim && !election.IsPhantom(r.graph, d.Candidate()):
		r.claims[d.Candidate()]++
	case kind == sim.KindCall && !r.called:
		r.called = true
		r.timeline.Events = append(r.timeline.Events, Event{d.Sent, Called})
	case kind == sim.KindHandOver && !r.named[d.Candidate()]:
		if len(r.named) == 0 {
			r.timeline.Events = append(r.timeline.Events, Event{d.Sent, HandedOver})
		}
		r.named[d.Candidate()], r.news = true, true
		r.handOvers = append(r.handOvers, handOver{at: d.Sent, officer: d.From, chosen: d.Candidate()})
	}
}

// note follows a tick.
func (r *recorder) note() {
	if began := r.sim.Began(); began != r.began {
		r.began, r.called = began, false
		clear(r.named)
	}
	r.noteSilence()
	// Looking takes a pass over the nodes, so in a large election's long phases it is done only now and then.
	const nodesPerTick = 2000
	now, stride := r.sim.Now(), election.Tick(r.graph.Len()/nodesPerTick)
	if len(r.stretches) == 0 || r.news || now == r.began || now-r.looked > stride || r.sim.Settled() || r.sim.Done() ||
		r.stretches[len(r.stretches)-1].phase < sim.Voting {
		r.looked, r.news = now, false
		r.notePhase()
	}
}

func (r *recorder) noteSilence() {
	now, silent := r.sim.Now(), r.sim.Flying() == 0 && !r.sim.Done()
	switch {
	case silent && r.quiet == nil:
		r.quiet, r.news = &Silence{From: now, Settled: r.sim.Settled()}, true
	case !silent && r.quiet != nil:
		r.quiet.To = now
		r.timeline.addSilence(*r.quiet)
		r.quiet = nil
	}
}

func (r *recorder) notePhase() {
	now := r.sim.Now()
	next := stretch{from: now, phase: r.sim.Phase(), over: r.sim.Settled() || r.sim.Done()}
	if n := len(r.stretches); n > 0 {
		last := r.stretches[n-1]
		if last.phase == next.phase && last.over == next.over && last.from >= r.began && !r.sim.Done() {
			return
		}
	}
	if next.over || next.phase >= sim.Gathering {
		for _, c := range r.sim.Outcome().Components {
			head := c.Officer
			if next.over {
				head = c.Leader
			}
			if head != election.Nobody && !election.IsPhantom(r.graph, head) {
				next.heads = append(next.heads, head)
			}
		}
	}
	r.stretches = append(r.stretches, next)
}

func (r *recorder) finish() {
	t := &r.timeline
	t.End = r.sim.Now()
	for _, a := range r.config.Attacks {
		t.Events = append(t.Events, Event{a.At, Captured})
	}
	for at := r.config.NextDisturbance(-1); at != election.Never; at = r.config.NextDisturbance(at) {
		t.Events = append(t.Events, Event{at, Lost})
	}
	slices.SortStableFunc(t.Events, func(a, b Event) int { return cmp.Compare(a.At, b.At) })

	outcome := r.sim.Outcome()
	r.broken = slices.ContainsFunc(outcome.Components, func(c election.Component) bool { return c.Verdict.Broken() })
	r.colours = newColours(r.outline, outcome, r.claims)
}
