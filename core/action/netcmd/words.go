package netcmd

import (
	"fmt"
	"math"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// RulesTitle names a set of rules at the start of a line.
func RulesTitle(rules election.Rules) string {
	return [...]string{
		election.Hardened: "Hardened rules", election.Paper: "Paper's rules", election.Unchecked: "Unchecked rules",
	}[rules]
}

// Score shows a score, which the lab counts in millionths, as a decimal.
func Score(millionths int64) view.Cell { return view.Real(float64(millionths)/1e6, 4) }

func whole(v float64) int64 { return int64(math.Round(v)) }

// rounded shows a value as a count.
func rounded(v float64) view.Cell { return view.Number(v, view.Figure(whole(v))) }

// nodeTitle shows a node by its label, with the id that commands know it by.
func nodeTitle(id, label string) string {
	if label == "" || label == id {
		return id
	}
	return fmt.Sprintf("%s (%s)", label, id)
}

// titleOf is nodeTitle for the node of g with an id. An id that g lacks, as it does a phantom's, stands for itself.
func titleOf(g *topology.Graph, id string) string {
	i, exists := g.Index(id)
	if !exists {
		return id
	}
	return nodeTitle(id, g.Node(i).Label)
}

// conditionsOf gives the seed of a run, after any setting that is not the usual one, for a result's basis.
func conditionsOf(c sim.Config) (phrases []string) {
	usual := election.DefaultSettings()
	if c.Tolerate != usual.Tolerate {
		phrases = append(phrases, "tolerating "+view.Count(c.Tolerate, "captured node"))
	}
	if w := c.Weights; w != usual.Weights {
		phrases = append(phrases, fmt.Sprintf("weights %g, %g, %g, %g",
			w.Trust, w.Resources, w.Centrality, w.Clustering))
	}
	if c.Loss > 0 {
		phrases = append(phrases, view.Percent(c.Loss)+" loss")
	}
	return append(phrases, fmt.Sprintf("seed %d", c.Seed))
}

// disturbancesOf names a lone capture, kill or cut, and counts several, for a result's basis.
func disturbancesOf(c sim.Config, g *topology.Graph) (phrases []string) {
	name := func(i election.NodeID) string { return g.Node(i).Name() }
	add := func(count int, noun, verb string, only func() string) {
		if count == 1 {
			phrases = append(phrases, only()+" "+verb)
		} else if count > 1 {
			phrases = append(phrases, view.Count(count, noun)+" "+verb)
		}
	}
	add(len(c.Attacks), "node", "captured", func() string { return name(c.Attacks[0].Node) })
	if len(c.Attacks) == 1 {
		phrases[0] += fmt.Sprintf(" (%s)", c.Attacks[0].Kind)
	}
	add(len(c.Kills), "node", "killed", func() string { return name(c.Kills[0].Node) })
	add(len(c.Cuts), "link", "cut", func() string { return name(c.Cuts[0].A) + "–" + name(c.Cuts[0].B) })
	return phrases
}
