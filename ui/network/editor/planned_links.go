package editor

import (
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/harden"
)

// AddLinks adds a plan's links to the network that it was made for, as one edit.
// That ends radio mode, which would take them out again at the next move.
func (e *Editor) AddLinks(links []harden.Link) {
	g, status := e.Graph(), "Added "+view.Count(len(links), "link")+"."
	var change edit
	if inRadioMode(g) {
		change, _ = setRange(g, topology.Length{}) // only linking by a range can fail
		status += " Radio mode is off, so that they stay."
	}
	change.name, change.after.links = "add "+view.Count(len(links), "link"), linksOf(g, links)
	e.do(change)
	e.desk.Status(status + " Ctrl+Z undoes it.")
}

// RemoveLinks takes a plan's links out again, as one edit.
func (e *Editor) RemoveLinks(links []harden.Link) {
	e.do(edit{name: "take out " + view.Count(len(links), "link"), before: piece{links: linksOf(e.Graph(), links)}})
	e.desk.Status("Took out " + view.Count(len(links), "link") + ".")
}

func linksOf(g *topology.Graph, planned []harden.Link) (links []link) {
	for _, l := range planned {
		links = append(links, linkOf(g, l.A, l.B))
	}
	return links
}
