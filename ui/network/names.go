package network

import (
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// How many characters of a name there is room for.
const (
	underBar   = 8
	inLegend   = 11
	inSentence = 200
)

// name is what the user knows a node or a phantom by.
func (m *model) name(i election.NodeID) string { return nameIn(m.network, i) }

func nameIn(g *topology.Graph, i election.NodeID) string {
	if election.IsPhantom(g, i) {
		return view.Printable(election.Name(g, i))
	}
	return widgets.Excerpt(g.Node(i).Name(), inSentence)
}

// shortName is a node's name where room is short. It is like no other node's.
func (m *model) shortName(i election.NodeID, longest int) string {
	if m.shortNames == nil {
		m.shortNames = map[int][]string{}
	}
	if m.shortNames[longest] == nil {
		m.shortNames[longest] = picture.ShortNames(m.network, longest)
	}
	return view.Printable(m.shortNames[longest][i])
}
