package protocol

// Host is what the nodes that one goroutine drives have in common. They share its
// scratch space, which therefore stays in the processor's cache, and the results of
// their checks. Nodes on different goroutines need a host each.
type Host struct {
	*Protocol
	// Rate is the trust that the nodes have in a neighbour or in themselves.
	Rate    func(NodeID) float64
	foreign map[*Statement]*memo // for the statements that no node of this host wrote
	// For numberOf.
	numbers  []int32
	numbered int32
	// Flooded counts the records that the nodes have taken to pass on, in answer to calls.
	Flooded int64

	// For the call in progress.
	now     Tick
	outbox  []Send
	content []byte // what is being signed or verified
	refused bool
}

// NewHost returns a host for nodes that follow p.
func NewHost(p *Protocol, rate func(NodeID) float64) *Host {
	return &Host{Protocol: p, Rate: rate, foreign: map[*Statement]*memo{}}
}

func (h *Host) begin(now Tick) { h.now, h.outbox, h.refused = now, h.outbox[:0], false }

// Refused reports whether the message of the last call failed a check.
func (h *Host) Refused() bool { return h.refused }

func (h *Host) send(to Port, m Message) { h.outbox = append(h.outbox, Send{To: to, Message: m}) }
