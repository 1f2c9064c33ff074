package protocol

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Poll counts whom the members of one component of g back, all being honest.
func (p *Protocol) Poll(g *topology.Graph, members []NodeID, backs func(NodeID) *Claim) election.Component {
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
	c := election.Component{Members: members, Leader: election.Nobody, Agreement: 1}
	if top == nil {
		c.Reason = p.whyNoLeader(g, members)
	} else {
		c.Leader, c.Agreement = top.Candidate, float64(votes[top.Candidate])/float64(len(members))
	}
	c.Rightful = c.Leader
	return c
}

const noClaim = "no valid claim has been announced"

func (p *Protocol) whyNoLeader(g *topology.Graph, members []NodeID) string {
	if !p.hardened() || slices.ContainsFunc(members, func(id NodeID) bool { return g.Degree(id) > p.Tolerate }) {
		return noClaim
	}
	if p.Tolerate == 0 {
		return "a lone node has no neighbour to endorse it"
	}
	return fmt.Sprintf("no node has the %d neighbours that it needs to endorse it", p.Tolerate+1)
}

// PollUnderAttack counts whom the honest members of one component of g back, and
// judges their choice by the profiles of g.
func (p *Protocol) PollUnderAttack(
	g *topology.Graph, profiles []election.Profile, members []NodeID, backs func(NodeID) *Claim, captured func(NodeID) bool,
) election.Component {
	honest := slices.DeleteFunc(slices.Clone(members), captured)
	c := p.Poll(g, honest, backs)
	c.Members, c.Rightful = members, p.Winner(profiles, members)
	switch {
	case len(honest) == len(members):
	case len(honest) == 0:
		c.Reason, c.Verdict = "every node is captured", election.Stolen
	case c.Leader != c.Rightful && c.Leader != election.Nobody && (election.IsPhantom(g, c.Leader) || captured(c.Leader)):
		c.Verdict = election.Stolen
	case c.Agreement < 1:
		c.Verdict = election.Split
	case c.Leader != c.Rightful:
		c.Verdict = election.Swayed
	}
	if c.Leader == election.Nobody && c.Rightful != election.Nobody && len(honest) > 0 {
		c.Reason = noClaim
	}
	return c
}
