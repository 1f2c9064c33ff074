package network

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// harm is what a disturbance does.
type harm int

const (
	noHarm harm = iota
	capture
	kill
	cut
)

// disturbance is a capture, a kill or a cut. It names nodes by id, so that it
// outlasts edits, which change their numbers.
type disturbance struct {
	harm        harm
	node, other string      // other is the far end of a cut
	kind        attack.Kind // of a capture
	at          election.Tick
}

// flag writes the disturbance as a flag of net elect.
func (d disturbance) flag() string {
	switch {
	case d.harm == kill:
		return fmt.Sprintf("--kill=%s@%d", d.node, d.at)
	case d.harm == cut:
		return fmt.Sprintf("--cut=%s,%s@%d", d.node, d.other, d.at)
	case d.at > 0:
		return fmt.Sprintf("--attack=%s=%s@%d", d.node, d.kind, d.at)
	default:
		return fmt.Sprintf("--attack=%s=%s", d.node, d.kind)
	}
}

// lossFlag writes a kill or a cut as a flag of net rank, which knows no ticks.
func (d disturbance) lossFlag() string {
	if d.harm == cut {
		return fmt.Sprintf("--cut=%s,%s", d.node, d.other)
	}
	return "--kill=" + d.node
}

func (d disturbance) repeats(e disturbance) bool {
	return d.harm == e.harm && (d.node == e.node && d.other == e.other || d.node == e.other && d.other == e.node)
}

// find returns the numbers of the nodes in g, and whether g still has the node or link.
func (d disturbance) find(g *topology.Graph) (node, other election.NodeID, ok bool) {
	if node, ok = g.Index(d.node); !ok || d.harm != cut {
		return node, election.Nobody, ok
	}
	other, ok = g.Index(d.other)
	return node, other, ok && g.Linked(node, other)
}

// plan is the disturbances of an election, earliest first. Its methods return
// a new plan, and leave the old one as it was.
type plan []disturbance

// planOf reads the disturbances of a run on g.
func planOf(c sim.Config, g *topology.Graph) plan {
	var p plan
	id := func(i election.NodeID) string { return g.Node(i).ID }
	for _, a := range c.Attacks {
		p = append(p, disturbance{harm: capture, node: id(a.Node), kind: a.Kind, at: a.At})
	}
	for _, k := range c.Kills {
		p = append(p, disturbance{harm: kill, node: id(k.Node), at: k.At})
	}
	for _, c := range c.Cuts {
		p = append(p, disturbance{harm: cut, node: id(c.A), other: id(c.B), at: c.At})
	}
	return p.sorted()
}

func (p plan) sorted() plan {
	return slices.SortedStableFunc(slices.Values(p), func(a, b disturbance) int { return cmp.Compare(a.at, b.at) })
}

// with adds a disturbance, in place of any that does the same harm to the same node or link.
func (p plan) with(d disturbance) plan { return append(p.without(d), d).sorted() }

func (p plan) without(d disturbance) plan { return slices.DeleteFunc(slices.Clone(p), d.repeats) }

// within drops the disturbances of nodes and links that g does not have.
func (p plan) within(g *topology.Graph) plan {
	return slices.DeleteFunc(slices.Clone(p), func(d disturbance) bool {
		_, _, ok := d.find(g)
		return !ok
	})
}

func (p plan) flags() []string {
	flags := make([]string, len(p))
	for i, d := range p {
		flags[i] = d.flag()
	}
	return flags
}
