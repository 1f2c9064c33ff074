package protocol

import (
	"cmp"
	"sync"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// NodeID is a node's place in the roster.
type NodeID = election.NodeID

// Tick is a moment of an election, or a span of it.
type Tick = election.Tick

const never = election.Never

// Protocol is what every node knows before an election starts. Nodes on
// different goroutines may share one. Make it with [New].
type Protocol struct {
	election.Settings
	// MaxDelay is the longest that a delivery takes. Every time-out is a multiple of it.
	MaxDelay Tick
	Roster   []Member

	maxHops Tick
	// Scratch space, too large for every node to keep its own.
	surveys, scratches sync.Pool
}

// Member is a node's entry in the roster. Its public key is held by [Keys].
type Member struct {
	Resources float64
	Lot       election.Lot
}

// New checks the settings and enters every node of g in the roster.
func New(g *topology.Graph, s election.Settings, maxDelay Tick) (*Protocol, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	p := &Protocol{Settings: s, MaxDelay: maxDelay, Roster: make([]Member, g.Len()), maxHops: maxHops(s, g.Len())}
	p.surveys.New = func() any { return election.NewSurvey(len(p.Roster)) }
	p.scratches.New = func() any { return new(make([]int32, len(p.Roster))) }
	for i := range p.Roster {
		node := g.Node(NodeID(i))
		p.Roster[i] = Member{Resources: node.Resources, Lot: election.DrawLot(node.ID)}
	}
	return p, nil
}

func (p *Protocol) hardened() bool { return p.Rules == election.Hardened }

func maxHops(s election.Settings, nodes int) Tick { return Tick(cmp.Or(s.MaxHops, nodes)) }

// Horizon is how far ahead of the present a node sets its timer, but for the time-outs of the hand-over.
func (p *Protocol) Horizon() Tick { return max(p.deadline(RoundClaim+1)+1, longestSlot) }

// Patience is how long an epoch of so many nodes may last before it is given up as not settled.
func Patience(s election.Settings, nodes int, maxDelay Tick) Tick {
	vote := 2 * Tick(nodes+10) * (maxDelay + longestSlot)
	if s.Rules != election.Hardened {
		return vote
	}
	return vote + maxHops(s, nodes)*(6*maxDelay+longestSlot)
}

// Patience is that of the nodes in the roster.
func (p *Protocol) Patience() Tick { return Patience(p.Settings, len(p.Roster), p.MaxDelay) }

// GiveUpAfterRelease is when to give an epoch up, once an attacker has released what it held back. Under the
// hardened rules a late claim starts the gathering again, and an attacker soon runs out of them.
func (p *Protocol) GiveUpAfterRelease(now, before Tick) Tick {
	if p.hardened() {
		return now + p.Patience()
	}
	return before
}

// deadline is the tick of an epoch by which a round's honest reports have arrived.
func (p *Protocol) deadline(r Round) Tick { return Tick(r) * p.MaxDelay }

// Enrolled reports whether a node is in the roster. A phantom is not.
func (p *Protocol) Enrolled(id NodeID) bool { return id >= 0 && int(id) < len(p.Roster) }

// phantomsEach is how many phantoms one node can tell apart.
const phantomsEach = 8

// Phantom is the id of the nth node that an attacker makes up. It lies beyond
// the roster, and no other attacker's phantom has it.
func (p *Protocol) Phantom(inventor NodeID, nth int) NodeID {
	return inventor + NodeID(len(p.Roster)*(1+nth%phantomsEach))
}

// Rank scores a candidate, whose resources the roster vouches for.
func (p *Protocol) Rank(candidate NodeID, trust float64, f election.Figures) election.Rank {
	member := &p.Roster[candidate]
	return election.Rank{
		Eligible: f.Eligible, Score: p.Weights.Terms(trust, member.Resources, f).Score(), Lot: member.Lot,
	}
}

// Derive returns a node's figures for a round after RoundCard, from its own
// figures and its neighbours' statements of the round before. The author of a
// report and those who check it both call it.
func (p *Protocol) Derive(round Round, previous election.Figures, heard []*Statement) election.Figures {
	if round == RoundClustering {
		s := p.surveys.Get().(*election.Survey)
		defer p.surveys.Put(s)
		s.Reset()
		for _, card := range heard {
			s.Add(card.Author, card.Card)
		}
		return s.Figures()
	}
	var around election.Around
	for _, s := range heard {
		around.Add(&s.Figures)
	}
	return previous.Next(int(round-RoundRole), around)
}

// Signature shows who made a statement. It holds raw bytes.
type Signature string

// Keys are one node's private key and the public keys of the roster. Neither
// method keeps content.
type Keys interface {
	Sign(content []byte) Signature
	Verify(signer NodeID, content []byte, signature Signature) bool
}
