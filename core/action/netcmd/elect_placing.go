package netcmd

import (
	"fmt"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
)

// placing says how the leader of the largest component lies, beside the best-placed node.
type placing uint8

const (
	// central is as near the centre as the rules ask, or says that there is no leader to judge.
	central placing = iota
	// betterRated is further out, and has better ratings than the best-placed node, by enough to make up for it.
	betterRated
	// offCentre is further out, for no such reason.
	offCentre
)

// centralWithin is the most that an ineligible node's handicap can cost, in mean hops, under the default weights.
const centralWithin = 1.013

func (r *ElectResult) placing() placing {
	p := r.Placement
	if p == nil || p.LeaderMeanHops == nil || *p.LeaderMeanHops <= p.BestMeanHops {
		return central
	}
	switch {
	case r.rating(*r.Components[0].Leader) > r.rating(p.BestPlaced) && !p.Outscored:
		return betterRated
	case *p.LeaderMeanHops > centralWithin*p.BestMeanHops:
		return offCentre
	}
	return central
}

// rating is the part of a node's score that does not come from its place.
func (r *ElectResult) rating(id string) float64 {
	i, _ := r.Graph.Index(id)
	node, w := r.Graph.Node(i), r.Config.Weights
	return w.Trust*node.Trust + w.Resources*node.Resources
}

// placeSentence follows that of an election that no attacker upset, if there is more to say of the leader's place.
func (r *ElectResult) placeSentence() string {
	c, p := r.Components[0], r.Placement
	switch placing := r.placing(); {
	case c.Expected != nil && !c.isExpected():
		return fmt.Sprintf(" The officer's map was not whole: with all of it, %s leads.", r.name(*c.Expected))
	case placing == betterRated:
		return fmt.Sprintf(" %s is better placed, but lost on its ratings.", r.name(p.BestPlaced))
	case placing == offCentre:
		return fmt.Sprintf(" It is off the centre, with %.2f times the mean hops of %s.",
			*p.LeaderMeanHops/p.BestMeanHops, r.name(p.BestPlaced))
	case p.CentreSampled && c.Leader != nil:
		return " The centre was found by sampling."
	}
	return ""
}

func (r *ElectResult) remedies() []view.Remedy {
	switch {
	case len(r.Components) == 0 || len(r.Attackers) > 0:
	case r.Config.MaxHops > 0 && !r.Components[0].isExpected():
		return []view.Remedy{{Goal: "wait for every node", Flag: "leave out --max-hops", Control: "clear Max hops"}}
	case r.Rules != election.Hardened && r.placing() == offCentre:
		return []view.Remedy{{
			Goal: "hand over to the centre", Flag: "give --rules hardened", Control: "set Rules to Hardened",
		}}
	}
	return nil
}
