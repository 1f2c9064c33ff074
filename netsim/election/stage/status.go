package stage

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// Status is how an election stands, for putting into words.
type Status struct {
	Phase sim.Phase
	// Honest counts the living nodes that are not captured, and Misled those that back an attacker or a phantom.
	Honest, Misled int
	// Candidates counts those with an honest backer. Front has the most, which are Backers, or is election.Nobody.
	Candidates, Backers int
	Front               election.NodeID
	// Officer is that of the largest component, once the vote is over, or election.Nobody.
	// Chosen lists the nodes that it has handed over to, and Called says that it has asked for missing records.
	Officer election.NodeID
	Chosen  []election.NodeID
	Called  bool
	// Refusals counts the messages that have failed a node's checks.
	Refusals int
	// Broken says that the election will end stolen or split.
	Broken bool
}

// Status takes a pass over the nodes.
func (r *Replay) Status() Status {
	now := r.stretchAt(r.sim.Now())
	s := Status{
		Phase: now.phase, Front: election.Nobody, Officer: election.Nobody,
		Refusals: r.witness.refusals, Broken: r.broken,
	}
	if !now.over && len(now.heads) > 0 {
		called, handOvers := r.actsOf(now.heads[0], r.sim.Began(), r.sim.Now())
		s.Officer, s.Called = now.heads[0], called
		for _, h := range handOvers {
			s.Chosen = append(s.Chosen, h.chosen)
		}
	}
	backers := map[election.NodeID]int{}
	for node, candidate := range r.allVotes() {
		if id := election.NodeID(node); r.sim.Alive(id) && !r.hostile(id) {
			s.Honest++
			backers[candidate]++
		}
	}
	delete(backers, election.Nobody)
	s.Candidates = len(backers)
	for candidate, count := range backers {
		if r.hostile(candidate) {
			s.Misled += count
		}
		if count > s.Backers || count == s.Backers && candidate < s.Front {
			s.Front, s.Backers = candidate, count
		}
	}
	return s
}
