package election

// Port is a neighbour's position in the list that a node was started with.
type Port int32

// Everyone stands for all of a node's ports.
const Everyone Port = -1

// portFilter is a set of ports that may hold too many, but never too few.
type portFilter uint64

func (f *portFilter) add(p Port)         { *f |= 1 << (p & 63) }
func (f portFilter) mayHold(p Port) bool { return f&(1<<(p&63)) != 0 }

// Send is a message that a node wants delivered.
type Send struct {
	To      Port
	Message Message
}

// Participant is an honest [Node] or a captured one. Its driver calls Start, then
// Receive for each message and Wake when Timer comes due, and delivers what they
// return, in order on each link. The messages of a tick come before its timer.
//
// A returned slice is good until the next call to any node of the same [Host].
type Participant interface {
	Start(now Tick, epoch Epoch, neighbours []NodeID) []Send
	Stop()
	Receive(now Tick, from Port, m Message) []Send
	Wake(now Tick) []Send
	Timer() Tick
	Best() *Claim
}

// Host is what the nodes that one goroutine drives have in common. They share its
// scratch space, which therefore stays in the processor's cache, and the results of
// their checks. Nodes on different goroutines need a host each.
type Host struct {
	protocol *Protocol
	rate     func(NodeID) float64
	foreign  map[*Statement]*memo // for the statements that no node of this host wrote

	// For the call in progress.
	now     Tick
	outbox  []Send
	content []byte // what is being signed or verified
}

// NewHost returns a host for nodes that follow p. rate gives the trust that
// they have in a neighbour or in themselves.
func NewHost(p *Protocol, rate func(NodeID) float64) *Host {
	return &Host{protocol: p, rate: rate, foreign: map[*Statement]*memo{}}
}

// Node is an honest [Participant] in an election. What every message needs
// comes first, since a large run spends most of its time waiting for memory.
type Node struct {
	*Host
	epoch   Epoch
	round   Round      // the last one sent
	bridges portFilter // lets most claims be dropped without a look at their link
	best    *Claim
	timer   Tick
	links   []link

	rounds
	vote
	began Tick // the start of the epoch

	id    NodeID
	keys  Keys
	flags []Flag
}

// link is what a node knows of one neighbour.
type link struct {
	report *Report // the last one accepted
	id     NodeID
	round  Round // the last one accepted from it
	marks  marks
}

// marks are facts about a link. As bits, they let four links share a cache line.
type marks uint8

const (
	bridge  marks = 1 << iota
	dropped       // a report was late or wrong, so the later ones count as missing
	flagged
	endorsed // its one endorsement has come
)

func (l *link) is(m marks) bool { return l.marks&m != 0 }

// NewNode returns the node with the given place in the roster.
func NewNode(h *Host, id NodeID, keys Keys) Node {
	return Node{Host: h, id: id, keys: keys, timer: Never, vote: vote{slotEnd: Never}}
}

// Start begins an epoch with the given neighbours, in ascending order. Only the
// driver may start one: if a message could, an attacker would do so for ever.
func (n *Node) Start(now Tick, epoch Epoch, neighbours []NodeID) []Send {
	n.Stop()
	clear(n.foreign)
	n.begin(now)
	n.epoch, n.began, n.round, n.missing = epoch, now, RoundHello, len(neighbours)
	n.links = make([]link, len(neighbours))
	for port, id := range neighbours {
		n.links[port].id = id
	}
	n.recallFlags(neighbours)
	n.send(Everyone, Hello{Epoch: epoch})
	n.advance()
	return n.finish()
}

// Stop ends the node's epoch. It keeps only its flags and its load.
func (n *Node) Stop() {
	n.round, n.bridges, n.best, n.timer, n.links = 0, 0, nil, Never, nil
	n.rounds, n.vote = rounds{}, vote{slotEnd: Never, relayed: n.relayed}
}

// Receive takes a message from the neighbour at a port.
func (n *Node) Receive(now Tick, from Port, m Message) []Send {
	if m.epoch() != n.epoch || n.round < RoundHello {
		return nil
	}
	n.begin(now)
	var news bool
	switch m := m.(type) {
	case Hello:
		n.takeHello(from)
		news = n.missing == 0
	case *Report:
		n.takeReport(from, m)
		news = n.missing == 0
	case *Endorsement:
		news = n.takeEndorsement(from, m)
	case *Claim:
		news = n.takeClaim(from, m)
	}
	if !news {
		return n.outbox // most deliveries neither end a round nor move the timer
	}
	n.advance()
	return n.finish()
}

// Wake acts on whatever has come due.
func (n *Node) Wake(now Tick) []Send {
	n.begin(now)
	if now >= n.roundDeadline() {
		n.dropLate()
		n.advance()
	}
	if now >= n.slotEnd {
		n.closeSlot()
	}
	n.checkBridges()
	return n.finish()
}

func (n *Node) begin(now Tick) { n.now, n.outbox = now, n.outbox[:0] }

func (n *Node) send(to Port, m Message) { n.outbox = append(n.outbox, Send{To: to, Message: m}) }

func (n *Node) finish() []Send {
	n.timer = min(n.roundDeadline(), n.slotEnd)
	if len(n.watches) > 0 {
		n.timer = min(n.timer, n.watches[0].due)
	}
	return n.outbox
}

// Timer is when the node next wants Wake, or Never.
func (n *Node) Timer() Tick { return n.timer }

// Best is the claim that the node backs, or nil.
func (n *Node) Best() *Claim { return n.best }

// Round is the last round that the node has sent.
func (n *Node) Round() Round { return n.round }

// Figures are what the node has worked out so far.
func (n *Node) Figures() Figures { return n.figures }

// Role is the node's role, and whether it knows it yet.
func (n *Node) Role() (role Role, known bool) { return n.figures.Role, n.round >= RoundRole }
