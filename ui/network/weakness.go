package network

import (
	"context"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// weakness is where a network can be split, and the links that would mend it.
// It is what the Protect page draws, and is never changed once made.
type weakness struct {
	remains  *topology.Graph // after the kills and cuts
	cutOff   []int           // of the remains
	cutLinks []metrics.CutLink

	// The links are for the whole network: they are built for good, and a kill is only a trial.
	links   *netcmd.HardenResult
	added   bool  // the network has them by now
	refusal error // why there are none
}

// findWeakness does all the work that grows with the network, so that it can be called in the background.
// If added is set, it stands in for a new proposal.
func findWeakness(
	ctx context.Context, g *topology.Graph, losses plan, harden netcmd.Harden, added *netcmd.HardenResult,
) *weakness {
	var config sim.Config
	for _, d := range losses {
		if node, other, _ := d.find(g); d.harm == kill {
			config.Kills = append(config.Kills, sim.Kill{Node: node})
		} else {
			config.Cuts = append(config.Cuts, sim.Cut{A: node, B: other})
		}
	}
	w := &weakness{remains: config.Remains(g), links: added, added: added != nil}
	w.cutOff, w.cutLinks = metrics.CutOff(w.remains), metrics.CutLinks(w.remains)
	if added == nil {
		w.links, w.refusal = harden.Propose(ctx, g)
	}
	return w
}

// paintWeakness shades what the loss of the selected node or link would strand, or else that of the weakest node.
// Where no loss strands anything, it points out the node that the ranking names.
func paintWeakness(m *model) {
	w, s := m.weakness, m.scene
	picture.ShowCutVertices(s, w.cutOff)
	picture.ShowCutLinks(s, w.cutLinks)
	if w.links != nil {
		picture.ShowLinks(s, w.links.Plan.Links, picture.LinkState(w.added))
	}
	if a, b, selected := m.selected.Link(m.network); selected {
		var stranded []int32
		for _, l := range w.cutLinks {
			if l.Near == a && l.Far == b || l.Near == b && l.Far == a {
				stranded = l.Stranded(w.remains)
			}
		}
		picture.ShowStranded(s, s.Nodes[a].Label+"–"+s.Nodes[b].Label, stranded)
		return
	}
	lost, chosen := m.selected.Node(m.network)
	if !chosen {
		lost, chosen = m.weakest()
	}
	if chosen {
		picture.ShowLoss(s, lost, metrics.Stranded(w.remains, lost))
	} else if first, ranked := m.network.Index(m.firstToProtect); ranked {
		s.Nodes[first].Marks |= draw.Raised
		s.Nodes[first].Caption = "protect first"
	}
}

// weakest returns a node whose loss strands most, if any strands one. Of equals it takes the one that a ranking names.
func (m *model) weakest() (int32, bool) {
	worst, exposed := metrics.Weakest(m.weakness.cutOff)
	if named, ok := m.network.Index(m.firstToProtect); ok && m.weakness.cutOff[named] == m.weakness.cutOff[worst] {
		worst = named
	}
	return worst, exposed
}
