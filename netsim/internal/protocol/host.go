package protocol

// Host is what the nodes that one goroutine drives have in common. They share its
// scratch space, which therefore stays in the processor's cache, and the results of
// their checks. Nodes on different goroutines need a host each.
type Host struct {
	*Protocol
	// Rate is the trust that the nodes have in a neighbour or in themselves.
	Rate    func(NodeID) float64
	foreign map[*Statement]*memo // for the statements that no node of this host wrote

	// For the call in progress.
	now     Tick
	outbox  []Send
	content []byte // what is being signed or verified
}

// NewHost returns a host for nodes that follow p.
func NewHost(p *Protocol, rate func(NodeID) float64) *Host {
	return &Host{Protocol: p, Rate: rate, foreign: map[*Statement]*memo{}}
}

func (h *Host) begin(now Tick) { h.now, h.outbox = now, h.outbox[:0] }

func (h *Host) send(to Port, m Message) { h.outbox = append(h.outbox, Send{To: to, Message: m}) }
