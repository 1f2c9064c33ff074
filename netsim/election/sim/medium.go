package sim

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/topology"
)

const (
	maxLatency  = 5  // ticks; the shortest is 1
	resendAfter = 10 // ticks
	maxResends  = 20 // after which a message arrives
)

// MaxDelay is the longest that a delivery takes.
func (c Config) MaxDelay() election.Tick {
	if c.Loss > 0 {
		return maxLatency + maxResends*resendAfter
	}
	return maxLatency
}

// medium carries the messages of one epoch over ordered links.
type medium struct {
	first    []int32 // position i's arcs are arcs[first[i]:first[i+1]], by port
	arcs     []arc
	random   rand.PCG
	loss     float64
	wheel    wheel[packet]
	inFlight int

	arrived []packet // scratch space for arrivals
	offsets []int32
}

// arc is one direction of a link.
type arc struct {
	to      position
	port    protocol.Port // the sender's, at the receiver
	lastDue election.Tick
}

// packet is a message on its way. Millions are, so it is kept to three words.
type packet struct {
	message protocol.Message
	to      position
	stamp   uint32 // the port at the receiver, above a byte for the ticks in flight
}

// The build fails here if a port or a delay could outgrow its part of a stamp.
const (
	_ uint32 = topology.MaxNodes << 8
	_ uint8  = maxLatency + maxResends*resendAfter
)

func (p packet) port() protocol.Port    { return protocol.Port(p.stamp >> 8) }
func (p packet) latency() election.Tick { return election.Tick(uint8(p.stamp)) }

// newMedium seeds its delays by the epoch's first tick, so that a disturbance
// made live and the same one read from a Config lead to the same run.
func newMedium(g *topology.Graph, memoryOrder memoryOrder, c Config, now election.Tick) medium {
	m := medium{
		first: make([]int32, g.Len()+1),
		arcs:  make([]arc, 2*g.Links()),
		loss:  c.Loss,
		wheel: newWheel[packet](c.MaxDelay()),
	}
	m.random.Seed(c.Seed, uint64(now))
	for at, id := range memoryOrder.ids {
		m.first[at+1] = m.first[at] + int32(g.Degree(id))
	}
	// Senders come in ascending order, which is the order of a receiver's ports.
	ports := make([]protocol.Port, g.Len())
	for from, at := range memoryOrder.positions {
		arcs := m.arcs[m.first[at]:]
		for port, to := range g.Neighbours(election.NodeID(from)) {
			arcs[port] = arc{to: memoryOrder.positions[to], port: ports[to]}
			ports[to]++
		}
	}
	return m
}

func (m *medium) arcsOf(at position) []arc { return m.arcs[m.first[at]:m.first[at+1]] }

func (m *medium) send(now election.Tick, from position, s protocol.Send) {
	arcs := m.arcsOf(from)
	if s.To != protocol.Everyone {
		arcs = arcs[s.To : s.To+1]
	}
	for i := range arcs {
		a := &arcs[i]
		a.lastDue = max(a.lastDue, now+m.delay()) // a message never overtakes another
		m.wheel.add(a.lastDue, packet{message: s.Message, to: a.to, stamp: uint32(a.port)<<8 | uint32(a.lastDue-now)})
	}
	m.inFlight += len(arcs)
}

// arrivals takes a tick's packets off the links. They are good until the next call.
//
// They come sorted by blocks of receivers, each link's still in order, so that
// a tick visits the positions in one sweep.
func (m *medium) arrivals(now election.Tick) []packet {
	count := m.wheel.count(now)
	m.inFlight -= count
	if count > cap(m.arrived) {
		m.arrived = make([]packet, 3*count) // room that is never used costs nothing
	}
	m.arrived = m.arrived[:count]

	// About a block per packet keeps the sort's cost in line with the tick's.
	nodes := len(m.first)
	shift := bits.Len(uint(nodes / (count + 1)))
	blocks := nodes>>shift + 2
	offsets := slices.Grow(m.offsets[:0], blocks)[:blocks]
	clear(offsets)
	for p := range m.wheel.at(now) {
		offsets[p.to>>shift+1]++
	}
	for i := 1; i < blocks; i++ {
		offsets[i] += offsets[i-1]
	}
	m.wheel.drain(now, func(packets []packet) {
		for _, p := range packets {
			m.arrived[offsets[p.to>>shift]] = p
			offsets[p.to>>shift]++
		}
	})
	m.offsets = offsets
	return m.arrived
}

func (m *medium) delay() election.Tick {
	latency, _ := bits.Mul64(m.random.Uint64(), maxLatency)
	delay := 1 + election.Tick(latency)
	for resends := 0; resends < maxResends && m.lost(); resends++ {
		delay += resendAfter
	}
	return delay
}

func (m *medium) lost() bool {
	return m.loss > 0 && float64(m.random.Uint64()>>11) < m.loss*(1<<53)
}
