package threat

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/internal/attacker"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Deduce returns, by node, what is certain of every kind of attack with no
// election. It takes time in step with the size of the network.
func (s *Study) Deduce() []Threat {
	threats, cutOff := make([]Threat, s.graph.Len()), metrics.CutOff(s.graph)
	near := make([]bool, s.graph.Len())
	for part := range s.graph.Parts() {
		leader := s.config.Winner(s.profiles, part.Nodes)
		s.markNear(near, s.contenders(part.Nodes, leader))
		for _, id := range part.Nodes {
			switch {
			case part.Len() == 1:
				threats[id].Complete = true // alone, it has nobody to deceive
			case s.config.Rules != election.Hardened:
				// These rules check no claim that a node passes on for another.
				threats[id] = Threat{Verdict: election.Stolen, By: attack.Phantom, Wins: true, Complete: true}
			case leader == election.Nobody:
				threats[id].Complete = true // no lie gains a node the endorsers that it lacks
			case cutOff[id] > 0 && id != leader:
				// Only the leader's side hears of it. The other side might back the attacker.
				threats[id] = Threat{Verdict: election.Split, By: attack.Drop}
			default:
				// The leader's claim goes round the attacker, and no better one can arise.
				threats[id].Complete = !near[id]
			}
		}
	}
	return threats
}

// contenders lists the leader and the members that a lie nearby might put above
// it. A lie can raise a node's clustering and make it eligible, but it cannot
// raise anyone's trust, resources, centrality or number of neighbours.
func (s *Study) contenders(members []election.NodeID, leader election.NodeID) []election.NodeID {
	if leader == election.Nobody {
		return nil
	}
	toBeat := s.profiles[leader]
	return slices.DeleteFunc(slices.Clone(members), func(id election.NodeID) bool {
		p := &s.profiles[id]
		best := p.Terms
		if p.Triangles > 0 {
			best.Clustering = s.config.Weights.Clustering
		}
		cannotRise := p.Eligible && best.Score() == p.Score
		return id != leader && (!s.config.MayStand(p.Figures) || cannotRise || toBeat.Eligible && best.Score() < toBeat.Score)
	})
}

// markNear marks the nodes from which an attacker reaches one of the given ones.
func (s *Study) markNear(near []bool, front []election.NodeID) {
	for _, id := range front {
		near[id] = true
	}
	for range attacker.Reach {
		var next []election.NodeID
		for _, i := range front {
			for _, j := range s.graph.Neighbours(i) {
				if !near[j] {
					near[j], next = true, append(next, j)
				}
			}
		}
		front = next
	}
}
