package films

import (
	"slices"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
)

// roleLook is how a role is told from the others.
type roleLook struct {
	role   election.Role
	colour draw.Colour
	why    string
}

// Roles shows how a node of each role knows it from its neighbours' links, and then all that have that role.
func (n *Network) Roles(profiles []election.Profile) film.Film {
	looks := []roleLook{
		{election.Core, draw.Blue, "its neighbours are well linked to each other"},
		{election.Edge, draw.Green, "it is on the rim of a room"},
		{election.Bridge, draw.Orange, "its neighbours are in groups with few links, or none, between them"},
	}
	// known paints the nodes whose roles have been shown. A shape would give any other away.
	known := func(s *draw.Scene, shown []roleLook) {
		for i := range s.Nodes {
			at := slices.IndexFunc(shown, func(l roleLook) bool { return l.role == profiles[i].Role })
			if at >= 0 {
				s.Nodes[i].Colour = shown[at].colour
			} else {
				s.Nodes[i].Shape = draw.Circle
			}
		}
	}
	var slides []slide
	all := band{words: "Roles", total: len(profiles)}
	for i, look := range looks {
		example, holders := int32(draw.None), 0
		for node, p := range profiles {
			if p.Role == look.role {
				if holders++; holders == 1 {
					example = int32(node)
				}
			}
		}
		if holders == 0 {
			continue
		}
		role := look.role.String()
		all.shares = append(all.shares, share{figure(holders) + " " + role, role, holders, look.colour})
		around := n.neighbourhood(example, look.colour)
		slides = append(slides, slide{
			mark: role, band: band{words: n.name(example) + ": " + look.why},
			paint: func(s *draw.Scene) {
				known(s, looks[:i+1])
				s.Routes, s.Nodes[example].Caption = around, role
				s.Nodes[example].Marks |= draw.Ring
			},
		})
	}
	slides = append(slides, slide{band: all, paint: func(s *draw.Scene) { known(s, looks) }})
	return n.slideshow(slide{band: n.census(), paint: func(s *draw.Scene) { known(s, nil) }}, slides...)
}

// neighbourhood returns, in a colour, the links that a node and its neighbours have among themselves.
func (n *Network) neighbourhood(node int32, colour draw.Colour) (links []draw.Link) {
	const most = 500
	near := func(other int32) bool { return other == node || n.graph.Linked(node, other) }
	for _, l := range n.plain.Links {
		if len(links) < most && near(l.From) && near(l.To) {
			l.Colour, l.Bold = colour, true
			links = append(links, l)
		}
	}
	return links
}

func (n *Network) census() band {
	return band{words: count(n.graph.Len(), "node") + " and " + count(n.graph.Links(), "link")}
}

// Parts colours the network's components, from the largest down.
func (n *Network) Parts() film.Film {
	parts := n.graph.Components()
	all := band{words: count(len(parts), "component"), total: n.graph.Len()}
	parts = parts[:min(len(parts), draw.SeriesLength)]
	var slides []slide
	for i, part := range parts {
		all.shares = append(all.shares, share{count(len(part), "node"), figure(len(part)), len(part), draw.Series(i)})
		slides = append(slides, slide{band: all, paint: func(s *draw.Scene) {
			for k, shown := range parts[:i+1] {
				for _, node := range shown {
					s.Nodes[node].Colour = draw.Series(k)
				}
			}
		}})
	}
	setUp := slide{paint: func(*draw.Scene) {}}
	if len(slides) == 0 {
		return n.slideshow(setUp, slide{band: all, paint: setUp.paint})
	}
	return n.slideshow(setUp, slides...)
}
