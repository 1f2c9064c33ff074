package tcp

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// log is the coordinator's view of a run. Nodes write to it, and never read it.
type log struct {
	delivered atomic.Int64

	mu         sync.Mutex
	backs      []*protocol.Claim // by node
	lastChange election.Tick
	elapsed    time.Duration // up to lastChange

	// Only the goroutine that called Run uses these.
	curve    []sim.Sample
	progress func(sim.Sample)
}

// restart notes that every node has given up its candidate.
func (l *log) restart(c *clock, nodes int) {
	l.backs = make([]*protocol.Claim, nodes)
	l.stamp(c)
}

// move notes the claim that an honest node now backs.
func (l *log) move(c *clock, id election.NodeID, to *protocol.Claim) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if from := l.backs[id]; from == nil || from.Candidate != to.Candidate {
		l.backs[id] = to
		l.stamp(c)
	}
}

func (l *log) stamp(c *clock) {
	now, held := c.now()
	l.lastChange, l.elapsed = now, span(now)+held
}

// sample counts the votes of the honest members of each component.
func (l *log) sample(
	now election.Tick, components [][]election.NodeID, captured func(election.NodeID) bool,
) sim.Sample {
	l.mu.Lock()
	defer l.mu.Unlock()
	var candidates, honest, agreeing int
	for _, members := range components {
		votes, lead := map[election.NodeID]int{}, 0
		for _, id := range members {
			if captured(id) {
				continue
			}
			honest++
			if c := l.backs[id]; c != nil {
				votes[c.Candidate]++
				lead = max(lead, votes[c.Candidate])
			}
		}
		candidates, agreeing = candidates+len(votes), agreeing+lead
	}
	return sim.Sample{Tick: now, Candidates: candidates, Consensus: float64(agreeing) / float64(max(honest, 1))}
}

// record extends the curve to a sample. A flat stretch keeps only its two ends.
func (l *log) record(s sim.Sample) {
	same := func(t sim.Sample) bool { return t.Candidates == s.Candidates && t.Consensus == s.Consensus }
	if n := len(l.curve); n > 0 && l.curve[n-1].Tick == s.Tick || n > 1 && same(l.curve[n-1]) && same(l.curve[n-2]) {
		l.curve = slices.Delete(l.curve, n-1, n)
	}
	l.curve = append(l.curve, s)
	if l.progress != nil {
		l.progress(s)
	}
}
