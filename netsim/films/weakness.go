package films

import (
	"slices"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/protect"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/harden"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// mostCaptions is as many nodes as can have words beside them at once.
const mostCaptions = 10

// Ranking takes away each of the nodes that matter most, and then marks all that can split or steal the vote.
// config has the kills and cuts that the ranking was made after.
func (n *Network) Ranking(ranking protect.Ranking, config sim.Config) film.Film {
	const mostTried = 3
	remains, dead := config.Survivors(n.graph, sim.LatestTick)
	links := n.linksLeft(remains)
	given := func(s *draw.Scene) {
		s.Links = links
		for _, kill := range config.Kills {
			s.Nodes[kill.Node].Marks |= draw.Cross
		}
	}
	var slides []slide
	var weak []int32 // in the ranking's order
	var threats []protect.Exposure
	for _, e := range ranking.Nodes {
		node, _ := n.graph.Index(e.ID)
		if len(slides) < mostTried && !dead[node] && (e.CutOff > 0 || len(slides) == 0) {
			slides = append(slides, n.loss(remains, node, given))
		}
		if e.CutOff > 0 || e.Verdict != nil && e.Verdict.Broken() {
			weak, threats = append(weak, node), append(threats, e)
		}
	}
	steal, splitters := ranking.Count(election.Stolen), ranking.Count(election.Split)
	words := "No node that was tried can steal or split the vote"
	switch {
	case steal > 0 && splitters > 0:
		words = count(steal, "node") + " can steal the vote, and " + figure(splitters) + " split it"
	case steal > 0:
		words = count(steal, "node") + " can steal the vote"
	case splitters > 0:
		words = count(splitters, "node") + " can split the vote"
	}
	var stranded []int32
	if len(weak) > 0 {
		stranded = metrics.Stranded(remains, weak[0])
	}
	slides = append(slides, slide{mark: "ranking", band: band{words: words}, paint: func(s *draw.Scene) {
		given(s)
		picture.ShowStranded(s, "", stranded)
		for i, node := range weak {
			markThreat(&s.Nodes[node], threats[i], i < mostCaptions)
		}
	}})
	return n.slideshow(slide{band: n.census(), paint: given}, slides...)
}

func markThreat(n *draw.Node, e protect.Exposure, captioned bool) {
	caption := "can split"
	n.Colour = picture.Lost
	if e.Verdict != nil && *e.Verdict == election.Stolen {
		n.Colour, caption = stage.Hostile, "can steal"
	} else if e.CutOff > 0 {
		caption = "cuts off " + figure(e.CutOff)
	}
	if captioned {
		n.Caption, n.Marks = caption, n.Marks|draw.Raised
	}
}

// loss is a slide of what g would be without a node.
func (n *Network) loss(g *topology.Graph, node int32, given func(*draw.Scene)) slide {
	stranded := metrics.Stranded(g, node)
	words := "Losing " + n.name(node) + " cuts off " + count(len(stranded), "node")
	return slide{mark: "loss", band: band{words: words}, paint: func(s *draw.Scene) {
		given(s)
		picture.ShowLoss(s, node, stranded)
		s.Nodes[node].Marks |= draw.Cross
	}}
}

// Plan shows the cut vertices, and how they are mended as a plan's links are added.
func (n *Network) Plan(plan *harden.Plan) (film.Film, error) {
	const mostSlides = 4
	before, unchanged := metrics.CutOff(n.graph), func(*draw.Scene) {}
	var slides []slide
	if worst, exposed := metrics.Weakest(before); exposed {
		slides = append(slides, n.loss(n.graph, worst, unchanged))
	}
	slides = append(slides, n.mended(before, n.graph, nil))
	slides[len(slides)-1].mark = "weak"
	steps := min(len(plan.Links), mostSlides)
	for step := 1; step <= steps; step++ {
		links := plan.Links[:step*len(plan.Links)/steps]
		g, err := n.graph.WithLinks(func(yield func(a, b int32) bool) {
			for _, l := range links {
				if !yield(l.A, l.B) {
					return
				}
			}
		})
		if err != nil {
			return film.Film{}, err
		}
		slides = append(slides, n.mended(before, g, links))
	}
	return n.slideshow(slide{band: n.census(), paint: unchanged}, slides...), nil
}

// mended is a slide of g, which is the network with some links. before is each node's cut-off without them.
func (n *Network) mended(before []int, g *topology.Graph, links []harden.Link) slide {
	now := metrics.CutOff(g)
	left := len(slices.DeleteFunc(slices.Clone(now), func(cutOff int) bool { return cutOff == 0 }))
	words := count(left, "node") + " can split the network"
	if left == 0 {
		words = "no node can split the network"
	}
	if len(links) > 0 {
		words = "With " + count(len(links), "new link") + ", " + words
	} else {
		words = "As it is, " + words
	}
	return slide{mark: "link", band: band{words: words}, paint: func(s *draw.Scene) {
		for i := range s.Nodes {
			if now[i] > 0 {
				s.Nodes[i].Colour = picture.Lost
			} else if before[i] > 0 {
				s.Nodes[i].Colour = draw.Green
			}
		}
		picture.ShowCutVertices(s, now)
		picture.ShowLinks(s, links, picture.Proposed)
	}}
}
