package network

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/core/action/netcmd"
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

// disturbances returns the plan as a part of an action.
func (p plan) disturbances() (all netcmd.Disturbances) {
	for _, d := range p {
		switch d.harm {
		case capture:
			all.Attack = append(all.Attack, netcmd.Capture{Node: d.node, Kind: d.kind, At: d.at})
		case kill:
			all.Kill = append(all.Kill, netcmd.Kill{Node: d.node, At: d.at})
		case cut:
			all.Cut = append(all.Cut, netcmd.Cut{Link: netcmd.Link{A: d.node, B: d.other}, At: d.at})
		}
	}
	return all
}
