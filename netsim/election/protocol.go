package election

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Tick is a moment of an election, or a span of it.
type Tick int64

// Never is later than any tick.
const Never Tick = math.MaxInt64

// Settings are the choices that all nodes of an election share.
type Settings struct {
	Rules Rules
	// Tolerate is how many captured nodes the hardened rules withstand.
	Tolerate int
	Weights  Weights
}

// DefaultSettings are the hardened rules, proof against one captured node.
func DefaultSettings() Settings {
	return Settings{Rules: Hardened, Tolerate: 1, Weights: DefaultWeights()}
}

// Check reports why no election can be held under s.
func (s Settings) Check() error {
	if s.Tolerate < 0 || s.Tolerate > topology.MaxNodes {
		return fmt.Errorf("cannot tolerate %d captured nodes: choose from 0 to %d", s.Tolerate, topology.MaxNodes)
	}
	if s.Weights == (Weights{}) {
		return errNoWeight
	}
	return nil
}

// MayStand reports whether an honest node with these figures becomes a candidate.
func (s Settings) MayStand(f Figures) bool {
	if s.Rules == Hardened {
		return int(f.Degree) > s.Tolerate
	}
	return f.Eligible
}

// Protocol is what every node knows before an election starts. Nodes on
// different goroutines may share one. Make it with [NewProtocol].
type Protocol struct {
	Settings
	// MaxDelay is the longest that a delivery takes. Every time-out is a multiple of it.
	MaxDelay Tick
	Roster   []Member

	surveys sync.Pool // scratch space, too large for every node to keep its own
}

// Member is a node's entry in the roster. Its public key is held by [Keys].
type Member struct {
	Resources float64
	Lot       Lot
}

// NewProtocol checks the settings and enters every node of g in the roster.
func NewProtocol(g *topology.Graph, s Settings, maxDelay Tick) (*Protocol, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	p := &Protocol{Settings: s, MaxDelay: maxDelay, Roster: make([]Member, g.Len())}
	p.surveys.New = func() any { return newSurvey(len(p.Roster)) }
	for i := range p.Roster {
		node := g.Node(NodeID(i))
		p.Roster[i] = Member{Resources: node.Resources, Lot: DrawLot(node.ID)}
	}
	return p, nil
}

var errNoWeight = errors.New("at least one weight must be above 0")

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

// Rank scores a candidate, whose resources the roster vouches for.
func (p *Protocol) Rank(candidate NodeID, trust float64, f Figures) Rank {
	member := &p.Roster[candidate]
	return Rank{Eligible: f.Eligible, Score: p.Weights.Terms(trust, member.Resources, f).Score(), Lot: member.Lot}
}

// Signature shows who made a statement. It holds raw bytes.
type Signature string

// Keys are one node's private key and the public keys of the roster. Neither
// method keeps content.
type Keys interface {
	Sign(content []byte) Signature
	Verify(signer NodeID, content []byte, signature Signature) bool
}
