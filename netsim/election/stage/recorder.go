package stage

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// recorder fills in a recording as it follows a run.
type recorder struct {
	*Recording
	sim *sim.Sim

	claims []int32 // how often each node's claim was delivered

	quiet  *Silence      // since the last message arrived; nil while any is in flight
	looked election.Tick // when the phase was last looked at
	news   bool          // a message has come that may mean another phase
}

func newRecorder(o *Recording, s *sim.Sim) *recorder {
	r := &recorder{Recording: o, sim: s, claims: make([]int32, o.graph.Len())}
	r.acts = map[election.NodeID][]act{}
	r.note()
	return r
}

// see follows a delivery.
func (r *recorder) see(d *sim.Delivery) {
	switch kind := d.Kind(); {
	case d.Refused:
	case kind == sim.KindClaim && !election.IsPhantom(r.graph, d.Candidate()):
		r.claims[d.Candidate()]++
	case kind == sim.KindCall && d.From == d.Officer():
		r.seeAct(d.From, act{Event{d.Sent, Called}, election.Nobody})
	case kind == sim.KindHandOver && d.From == d.Officer():
		r.seeAct(d.From, act{Event{d.Sent, HandedOver}, d.Candidate()})
	}
}

// seeAct keeps the first copy of each to arrive.
func (r *recorder) seeAct(officer election.NodeID, a act) {
	repeated := func(b act) bool { return b.chosen == a.chosen && b.At >= r.sim.Began() }
	if !slices.ContainsFunc(r.acts[officer], repeated) {
		r.acts[officer], r.news = append(r.acts[officer], a), true
	}
}

// note follows a tick.
func (r *recorder) note() {
	r.noteSilence()
	// Looking takes a pass over the nodes, so in a large election's long phases it is done only now and then.
	const nodesPerTick = 2000
	now, stride := r.sim.Now(), election.Tick(r.graph.Len()/nodesPerTick)
	brief := now == r.sim.Began() || r.stretches[len(r.stretches)-1].phase < sim.Voting
	if brief || r.news || now-r.looked > stride || r.sim.Settled() || r.sim.Done() {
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
		if last.phase == next.phase && last.over == next.over && last.from >= r.sim.Began() && !r.sim.Done() {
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
	marked := map[election.NodeID]bool{} // the officers of the largest component
	for _, s := range r.stretches {
		if !s.over && len(s.heads) > 0 && !marked[s.heads[0]] {
			marked[s.heads[0]] = true
			for _, a := range r.acts[s.heads[0]] {
				t.Events = append(t.Events, a.Event)
			}
		}
	}
	slices.SortStableFunc(t.Events, func(a, b Event) int { return cmp.Compare(a.At, b.At) })

	outcome := r.sim.Outcome()
	r.broken = slices.ContainsFunc(outcome.Components, func(c election.Component) bool { return c.Verdict.Broken() })
	r.colours = newColours(r.Recording, outcome, r.claims)
}
