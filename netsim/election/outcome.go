package election

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Nobody stands in for a leader where there is none.
const Nobody NodeID = -1

// Outcome is how an election ended, or how it stands.
type Outcome struct {
	// Components are the parts of the surviving network, largest first.
	Components []Component
	// Settled says that no honest timer, no message and no withheld claim is left.
	Settled bool
	// Ticks is the length of the run, and LastChange the tick at which a node
	// last changed its mind.
	Ticks, LastChange Tick
	// Messages counts deliveries, without resends.
	Messages int64
	// Flags are the accusations that honest nodes have made.
	Flags []Flag
}

// Component is the choice of one connected part of a network.
type Component struct {
	Members []NodeID
	// Leader is the choice of most honest members, or Nobody. It may be a
	// phantom, which is not in the network: see [Name].
	Leader NodeID
	// Agreement is the share of the honest members that hold that choice. Members
	// who all back nobody agree.
	Agreement float64
	// Reason says why there is no leader.
	Reason string
	// Rightful is the leader that the component elects when nobody lies, or Nobody.
	Rightful NodeID
	// Verdict says what the attackers achieved.
	Verdict Verdict
}

// Poll counts whom the members of one component of g back, all being honest.
func (s Settings) Poll(g *topology.Graph, members []NodeID, backs func(NodeID) *Claim) Component {
	var top *Claim
	votes := map[NodeID]int{}
	for _, id := range members {
		c := backs(id)
		if c == nil {
			continue
		}
		votes[c.Candidate]++
		if top == nil || votes[c.Candidate] > votes[top.Candidate] || votes[c.Candidate] == votes[top.Candidate] && c.Beats(top) {
			top = c
		}
	}
	if top != nil {
		return Component{Members: members, Leader: top.Candidate, Rightful: top.Candidate, Agreement: float64(votes[top.Candidate]) / float64(len(members))}
	}
	return Component{Members: members, Leader: Nobody, Rightful: Nobody, Agreement: 1, Reason: s.whyNoLeader(g, members)}
}

const noClaim = "no valid claim has been announced"

func (s Settings) whyNoLeader(g *topology.Graph, members []NodeID) string {
	if s.Rules != Hardened || slices.ContainsFunc(members, func(id NodeID) bool { return g.Degree(id) > s.Tolerate }) {
		return noClaim
	}
	if s.Tolerate == 0 {
		return "a lone node has no neighbour to endorse it"
	}
	return fmt.Sprintf("no node has the %d neighbours that it needs to endorse it", s.Tolerate+1)
}

// Winner is the best-ranked member that may stand, or Nobody: the leader that
// honest nodes must arrive at. It is there to check an election, not to decide one.
func (s Settings) Winner(profiles []Profile, members []NodeID) NodeID {
	winner := Nobody
	for _, id := range members {
		if s.MayStand(profiles[id].Figures) && (winner == Nobody || profiles[id].Rank < profiles[winner].Rank) {
			winner = id
		}
	}
	return winner
}
