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
	Backs() *Claim
}

// Node is an honest [Participant] in an election. It hands each message to the
// phase that it belongs to. What every message needs comes first, since a large
// run spends most of its time waiting for memory.
type Node struct {
	host  *Host
	epoch Epoch
	id    NodeID
	round Round // the last one sent
	// captured nodes open no slots and watch no bridges.
	captured bool
	timer    Tick
	backs    *Claim
	links    []link

	vote       vote
	gathering  gathering
	succession succession
	rounds     rounds
	candidacy  candidacy

	began Tick // the start of the epoch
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
	n.round, n.timer, n.backs, n.links = 0, never, nil, nil
	n.gathering, n.succession = gathering{}, succession{}
	n.rounds, n.candidacy, n.vote = rounds{}, candidacy{}, vote{slotEnd: never, relayed: n.vote.relayed}
}

// Receive takes a message from the neighbour at a port.
func (n *Node) Receive(now Tick, from Port, m Message) []Send {
	n.host.begin(now)
	if m.epoch() != n.epoch || n.round < RoundHello {
		return nil
	}
	var news bool
	switch m := m.(type) {
	case Hello:
		news = n.rounds.takeHello(n, from)
	case *Report:
		news = n.rounds.takeReport(n, from, m)
	case *Endorsement:
		news = n.candidacy.take(n, from, m)
	case *Backing:
		news = n.vote.take(n, from, m)
	case *Bundle:
		news = n.gathering.takeBundle(n, from, m)
	case *Call:
		news = n.gathering.takeCall(n, from, m)
	case *Batch:
		news = n.gathering.takeBatch(n, from, m)
	case *HandOver:
		news = n.succession.take(n, from, m)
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

// finish sends what the hand-over's phases have ready, and sets the timer.
func (n *Node) finish() []Send {
	if n.succession.count > 0 || n.gathering.recall != nil {
		n.vote.flush(n) // the vote is over, and an open slot would only hold the news up
	}
	n.gathering.advance(n)
	n.succession.advance(n)
	n.timer = min(n.rounds.deadline(n), n.vote.due(), n.gathering.due(n))
	return n.host.outbox
}

// Timer is when the node next wants Wake, or never.
func (n *Node) Timer() Tick { return n.timer }

// Best is the best claim that has reached the node, or nil.
func (n *Node) Best() *Claim { return n.vote.best }

// Backs is the claim of the node that it takes for the leader, or nil: the best, until a hand-over names another.
func (n *Node) Backs() *Claim { return n.backs }

// backsOfficer reports whether a message of the hand-over belongs to the best claim.
func (n *Node) backsOfficer(c *Claim) bool { return n.host.hardened() && c.Matches(n.vote.best) }

// Flags lists the nodes that this one has flagged in any epoch, each once.
func (n *Node) Flags() []election.Flag { return n.flags }

func (n *Node) flag(l *link, why election.Ground) {
	if !l.is(flagged) {
		l.marks |= flagged
		n.flags = append(n.flags, election.Flag{Node: l.id, By: n.id, Why: why})
	}
}

// refuse flags a neighbour for the message in hand.
func (n *Node) refuse(from Port, why election.Ground) {
	n.host.refused = true
	n.flag(&n.links[from], why)
}

// accuse flags a node that need not be a neighbour.
func (n *Node) accuse(id NodeID, why election.Ground) {
	if port := slices.IndexFunc(n.links, func(l link) bool { return l.id == id }); port >= 0 {
		n.flag(&n.links[port], why)
	} else if !slices.ContainsFunc(n.flags, func(f election.Flag) bool { return f.Node == id }) {
		n.flags = append(n.flags, election.Flag{Node: id, By: n.id, Why: why})
	}
}

// sign takes content that was appended to the host's, and keeps its storage for the next time.
func (n *Node) sign(content []byte) Signature {
	n.host.content = content[:0]
	return n.keys.Sign(content)
}

func (n *Node) checker() checker { return checker{Host: n.host, keys: n.keys, epoch: n.epoch} }

// Ballot returns Best and Backs, for a [Poll].
func (n *Node) Ballot() (best, backs *Claim) { return n.vote.best, n.backs }
