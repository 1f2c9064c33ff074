package election

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Verdict compares a component's choice with the one it makes when nobody lies.
type Verdict uint8

// The verdicts, from best to worst.
const (
	// Held means that the honest nodes agree on the rightful leader.
	Held Verdict = iota
	// Swayed means that they agree on another honest node, or on nobody.
	Swayed
	// Split means that they disagree.
	Split
	// Stolen means that most back a phantom, or an attacker that is not the rightful leader.
	Stolen
)

func (v Verdict) String() string { return [...]string{"held", "swayed", "split", "stolen"}[v] }

// MarshalText returns the name of the verdict.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Broken reports whether the vote was stolen or split.
func (v Verdict) Broken() bool { return v >= Split }

// PollUnderAttack counts whom the honest members of one component of g back, and
// judges their choice by the [Profiles] of g.
func (s Settings) PollUnderAttack(g *topology.Graph, profiles []Profile, members []NodeID, backs func(NodeID) *Claim, captured func(NodeID) bool) Component {
	honest := slices.DeleteFunc(slices.Clone(members), captured)
	c := s.Poll(g, honest, backs)
	c.Members, c.Rightful = members, s.Winner(profiles, members)
	switch {
	case len(honest) == len(members):
	case len(honest) == 0:
		c.Reason, c.Verdict = "every node is captured", Stolen
	case c.Leader != c.Rightful && c.Leader != Nobody && (IsPhantom(g, c.Leader) || captured(c.Leader)):
		c.Verdict = Stolen
	case c.Agreement < 1:
		c.Verdict = Split
	case c.Leader != c.Rightful:
		c.Verdict = Swayed
	}
	if c.Leader == Nobody && c.Rightful != Nobody && len(honest) > 0 {
		c.Reason = noClaim
	}
	return c
}

// phantomsEach is how many phantoms one node can tell apart.
const phantomsEach = 8

// Phantom is the id of the nth node that an attacker makes up. It lies beyond
// the roster, and no other attacker's phantom has it.
func (p *Protocol) Phantom(inventor NodeID, nth int) NodeID {
	return inventor + NodeID(len(p.Roster)*(1+nth%phantomsEach))
}

// IsPhantom reports whether a candidate was made up, and so is no node of g.
func IsPhantom(g *topology.Graph, id NodeID) bool { return int(id) >= g.Len() }

// Name is a node's id in g, or for a phantom a name such as "phantom 1 of r4".
func Name(g *topology.Graph, id NodeID) string {
	if IsPhantom(g, id) {
		return fmt.Sprintf("phantom %d of %s", int(id)/g.Len(), g.Node(id%NodeID(g.Len())).ID)
	}
	return g.Node(id).ID
}
