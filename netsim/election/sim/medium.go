package sim

import (
	"math/bits"
	"math/rand/v2"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

const (
	longestFlight = 5  // ticks; the shortest is 1
	resendAfter   = 10 // ticks
	maxResends    = 20 // after which a message arrives
)

func maxDelay(loss float64) election.Tick {
	if loss > 0 {
		return longestFlight + maxResends*resendAfter
	}
	return longestFlight
}

// medium carries the messages of one epoch over ordered links.
type medium struct {
	first    []int32 // node i's arcs are arcs[first[i]:first[i+1]], by port
	arcs     []arc
	random   rand.PCG
	loss     float64
	wheel    wheel[packet]
	inFlight int
}

// arc is one direction of a link.
type arc struct {
	to      election.NodeID
	port    election.Port // the sender's, at the receiver
	lastDue election.Tick
}

type packet struct {
	message election.Message
	to      election.NodeID
	port    election.Port
	sent    election.Tick
}

// newMedium seeds its delays by the epoch's first tick, so that a disturbance
// made live and the same one read from a Config lead to the same run.
func newMedium(g *topology.Graph, c Config, now election.Tick) medium {
	m := medium{
		first: make([]int32, 1, g.Len()+1),
		arcs:  make([]arc, 0, 2*g.Links()),
		loss:  c.Loss,
		wheel: newWheel[packet](maxDelay(c.Loss)),
	}
	m.random.Seed(c.Seed, uint64(now))
	// Senders come in ascending order, which is the order of a receiver's ports.
	ports := make([]election.Port, g.Len())
	for from := range g.Len() {
		for _, to := range g.Neighbours(election.NodeID(from)) {
			m.arcs = append(m.arcs, arc{to: to, port: ports[to]})
			ports[to]++
		}
		m.first = append(m.first, int32(len(m.arcs)))
	}
	return m
}

func (m *medium) send(now election.Tick, from election.NodeID, s election.Send) {
	arcs := m.arcs[m.first[from]:m.first[from+1]]
	if s.To != election.Everyone {
		arcs = arcs[s.To : s.To+1]
	}
	for i := range arcs {
		a := &arcs[i]
		a.lastDue = max(a.lastDue, now+m.delay()) // a message never overtakes another
		m.wheel.add(a.lastDue, packet{message: s.Message, to: a.to, port: a.port, sent: now})
	}
	m.inFlight += len(arcs)
}

func (m *medium) delay() election.Tick {
	flight, _ := bits.Mul64(m.random.Uint64(), longestFlight)
	delay := 1 + election.Tick(flight)
	for resends := 0; resends < maxResends && m.lost(); resends++ {
		delay += resendAfter
	}
	return delay
}

func (m *medium) lost() bool {
	return m.loss > 0 && float64(m.random.Uint64()>>11) < m.loss*(1<<53)
}
