package protocol

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
)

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

// Node is an honest [Participant] in an election. It hands each message to the
// phase that it belongs to. What every message needs comes first, since a large
// run spends most of its time waiting for memory.
type Node struct {
	host  *Host
	epoch Epoch
	round Round // the last one sent
	timer Tick
	links []link

	vote      vote
	rounds    rounds
	candidacy candidacy

	began Tick // the start of the epoch
	id    NodeID
	keys  Keys
	flags []election.Flag
}

// NewNode returns the node with the given place in the roster.
func NewNode(h *Host, id NodeID, keys Keys) Node {
	n := Node{host: h, id: id, keys: keys}
	n.Stop()
	return n
}

// Start begins an epoch with the given neighbours, in ascending order. Only the
// driver may start one: if a message could, an attacker would do so for ever.
func (n *Node) Start(now Tick, epoch Epoch, neighbours []NodeID) []Send {
	n.Stop()
	clear(n.host.foreign)
	n.host.begin(now)
	n.epoch, n.began, n.round, n.rounds.missing = epoch, now, RoundHello, len(neighbours)
	n.links = make([]link, len(neighbours))
	for port, id := range neighbours {
		n.links[port].id = id
	}
	for _, f := range n.flags { // a captured node stays captured
		if port, ok := slices.BinarySearch(neighbours, f.Node); ok {
			n.links[port].marks |= flagged
		}
	}
	n.host.send(Everyone, Hello{Epoch: epoch})
	n.rounds.advance(n)
	return n.finish()
}

// Stop ends the node's epoch. It keeps only its flags and its load.
func (n *Node) Stop() {
	n.round, n.timer, n.links = 0, never, nil
	n.rounds, n.candidacy, n.vote = rounds{}, candidacy{}, vote{slotEnd: never, relayed: n.vote.relayed}
}

// Receive takes a message from the neighbour at a port.
func (n *Node) Receive(now Tick, from Port, m Message) []Send {
	if m.epoch() != n.epoch || n.round < RoundHello {
		return nil
	}
	n.host.begin(now)
	var news bool
	switch m := m.(type) {
	case Hello:
		news = n.rounds.takeHello(n, from)
	case *Report:
		news = n.rounds.takeReport(n, from, m)
	case *Endorsement:
		news = n.candidacy.take(n, from, m)
	case *Claim:
		news = n.vote.take(n, from, m)
	}
	if !news {
		return n.host.outbox // most deliveries neither end a round nor move the timer
	}
	n.rounds.advance(n)
	return n.finish()
}

// Wake acts on whatever has come due.
func (n *Node) Wake(now Tick) []Send {
	n.host.begin(now)
	n.rounds.wake(n)
	n.vote.wake(n)
	return n.finish()
}

func (n *Node) finish() []Send {
	n.timer = min(n.rounds.deadline(n), n.vote.due())
	return n.host.outbox
}

// Timer is when the node next wants Wake, or never.
func (n *Node) Timer() Tick { return n.timer }

// Best is the claim that the node backs, or nil.
func (n *Node) Best() *Claim { return n.vote.best }

// Flags lists the nodes that this one has flagged in any epoch, each once.
func (n *Node) Flags() []election.Flag { return n.flags }

func (n *Node) flag(l *link, why election.Ground) {
	if !l.is(flagged) {
		l.marks |= flagged
		n.flags = append(n.flags, election.Flag{Node: l.id, By: n.id, Why: why})
	}
}

// sign takes content that was appended to the host's, and keeps its storage for the next time.
func (n *Node) sign(content []byte) Signature {
	n.host.content = content[:0]
	return n.keys.Sign(content)
}

func (n *Node) checker() checker { return checker{Host: n.host, keys: n.keys, epoch: n.epoch} }
