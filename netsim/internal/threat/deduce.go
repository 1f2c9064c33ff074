package threat

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Deduce returns, by node, what is certain of every kind of attack with no election.
// Any other node can at least take itself off the officer's map, and only [Study.Try] tells what comes of that.
func (s *Study) Deduce() []Threat {
	threats, cutOff := make([]Threat, s.graph.Len()), metrics.CutOff(s.graph)
	for _, members := range s.graph.Components() {
		ruling := s.referee.Rule(members)
		for _, id := range members {
			switch {
			case len(members) == 1:
				threats[id].Complete = true // alone, it has nobody to deceive
			case s.config.Rules != election.Hardened:
				// These rules check no claim that a node passes on for another.
				threats[id] = Threat{Verdict: election.Stolen, By: attack.Phantom, Wins: true, Complete: true}
			case ruling.Officer == election.Nobody:
				threats[id].Complete = true // no lie gains a node the endorsers that it lacks
			case id == ruling.Leader:
			case id == ruling.Officer:
				threats[id] = Threat{Verdict: election.Stolen, By: attack.SilentOfficer, Wins: true, Complete: true}
			case cutOff[id] > 0:
				// Only the officer's side hears of it. The other side might back the attacker.
				threats[id] = Threat{Verdict: election.Split, By: attack.Drop}
			}
		}
	}
	return threats
}
