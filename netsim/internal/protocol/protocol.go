package protocol

import (
	"sync"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Short names for what every line here speaks of.
type (
	NodeID = election.NodeID
	Tick   = election.Tick
)

const never = election.Never

// Protocol is what every node knows before an election starts. Nodes on
// different goroutines may share one. Make it with [New].
type Protocol struct {
	election.Settings
	// MaxDelay is the longest that a delivery takes. Every time-out is a multiple of it.
	MaxDelay Tick
	Roster   []Member

	surveys sync.Pool // scratch space, too large for every node to keep its own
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
	p := &Protocol{Settings: s, MaxDelay: maxDelay, Roster: make([]Member, g.Len())}
	p.surveys.New = func() any { return election.NewSurvey(len(p.Roster)) }
	for i := range p.Roster {
		node := g.Node(NodeID(i))
		p.Roster[i] = Member{Resources: node.Resources, Lot: election.DrawLot(node.ID)}
	}
	return p, nil
}

func (p *Protocol) hardened() bool { return p.Rules == election.Hardened }

// LongestTimer is how far ahead of the present a node may set its timer.
func (p *Protocol) LongestTimer() Tick { return max(p.deadline(RoundClaim), longestSlot) }

// Patience is how long an epoch of so many nodes may last before it is given up as not settled.
func Patience(nodes int, maxDelay Tick) Tick { return 2 * Tick(nodes+10) * (maxDelay + longestSlot) }

// Patience is that of the nodes in the roster.
func (p *Protocol) Patience() Tick { return Patience(len(p.Roster), p.MaxDelay) }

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
	return election.Rank{Eligible: f.Eligible, Score: p.Weights.Terms(trust, member.Resources, f).Score(), Lot: member.Lot}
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
