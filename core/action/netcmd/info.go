package netcmd

import (
	"context"
	"fmt"
	"sync"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Info is net info.
type Info struct {
	Source
	Profile bool `help:"Add each node's role, clustering, eigenvector centrality and score."`
}

// InfoResult measures a network.
type InfoResult struct {
	Nodes                int     `json:"nodes"`
	Links                int     `json:"links"`
	Components           int     `json:"components"`
	Triangles            int     `json:"triangles"`
	AverageClustering    float64 `json:"average_clustering"`
	SelfLoopsDropped     int     `json:"self_loops_dropped"`
	DuplicateLinksMerged int     `json:"duplicate_links_merged"`
	DirectionsDropped    int     `json:"directions_dropped"`
	DanglingLinksDropped int     `json:"dangling_links_dropped"`
	GroupsDropped        int     `json:"groups_dropped"`
	LinesSkipped         int     `json:"lines_skipped"`
	PossibleHeader       string  `json:"possible_header,omitempty"` // a first row that was read as a link
	NodesWithPositions   int     `json:"nodes_with_positions"`

	DanglingLinks          []DanglingLink `json:"dangling_links,omitempty"`
	EigenvectorApproximate bool           `json:"eigenvector_approximate,omitempty"`

	Graph *topology.Graph `json:"-"`

	source string
	// By node number. The last two are nil unless a profile was asked for.
	triangles   metrics.Triangles
	profiles    []election.Profile
	eigenvector []float64 // within the node's component
}

// DanglingLink is a link that was dropped, since its file does not list one of its ends.
type DanglingLink struct {
	Source string `json:"source"`
	Target string `json:"target"`
}

// Title implements [action.Action].
func (c *Info) Title() string { return "The figures of " + c.name() }

// Run implements [action.Of].
func (c *Info) Run(ctx context.Context, env *action.Env) (*InfoResult, error) {
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	env.Progress("Measuring the network", 0, 0)
	cleanup := g.Cleanup()
	r := &InfoResult{
		Nodes:                g.Len(),
		Links:                g.Links(),
		SelfLoopsDropped:     cleanup.SelfLoops,
		DuplicateLinksMerged: cleanup.Duplicates,
		DirectionsDropped:    cleanup.Directed,
		DanglingLinksDropped: len(cleanup.Dangling),
		GroupsDropped:        cleanup.Groups,
		LinesSkipped:         cleanup.Titles + cleanup.IdleLines,
		PossibleHeader:       cleanup.PossibleHeader,
		NodesWithPositions:   g.Placed(),
		Graph:                g,
		source:               c.name(),
	}
	for _, l := range cleanup.Dangling {
		r.DanglingLinks = append(r.DanglingLinks, DanglingLink(l))
	}
	if !c.Profile {
		r.triangles, r.Components = metrics.CountTriangles(g), len(g.Components())
	} else if err := r.addProfile(ctx, c.Weights); err != nil {
		return nil, err
	}
	r.Triangles, r.AverageClustering = r.triangles.Total(), r.triangles.AverageClustering()
	return r, nil
}

// addProfile finds the triangles and the components too, which come with it at no cost.
func (r *InfoResult) addProfile(ctx context.Context, weights election.Weights) error {
	var beside sync.WaitGroup
	beside.Go(func() { r.profiles = election.Profiles(r.Graph, weights) })
	eigenvector, err := metrics.Eigenvector(ctx, r.Graph)
	if beside.Wait(); err != nil {
		return err
	}
	r.eigenvector, r.EigenvectorApproximate = eigenvector.Of, eigenvector.Approximate
	r.Components = eigenvector.Components
	triangles := make([]int, len(r.profiles))
	for i := range triangles {
		triangles[i] = r.profiles[i].Triangles
	}
	r.triangles = metrics.KnownTriangles(r.Graph, triangles)
	return nil
}

// View implements [action.Result].
func (r *InfoResult) View() view.View {
	v := view.View{
		Sentence: fmt.Sprintf("%s and %s in %s.",
			view.Count(r.Nodes, "node"), view.Count(r.Links, "link"), view.Count(r.Components, "component")),
		Basis:  []string{"Read from " + r.source},
		Stages: drawingOf(r.Graph, "The network", "", nil),
		Tables: []view.Table{view.Facts("",
			view.Fact{Name: "Triangles", Value: view.Int(r.Triangles)},
			view.Fact{Name: "Average clustering", Value: view.Real(r.AverageClustering, 6)},
			view.Fact{Name: "Nodes with positions", Value: view.Int(r.NodesWithPositions)},
		)},
	}
	v = withReading(v, r.Graph)
	if r.profiles == nil {
		return v
	}
	if r.Components > 1 {
		v.Notes = append(v.Notes, "Eigenvector centrality is measured within each component.")
	}
	if r.EigenvectorApproximate {
		v.Notes = append(v.Notes,
			"Eigenvector centrality is approximate, because the network is thousands of hops long.")
	}
	v.Tables = append(v.Tables, r.profileTable())
	return v
}

func (r *InfoResult) profileTable() view.Table {
	columns := []view.Column{
		view.Figures("Rank"), view.Words("Node"), view.Words("Role"), view.Figures("Links"),
		view.Figures("Clustering"), view.Figures("Eigenvector"), view.Figures("Score"), view.Words("Eligible"),
	}
	order := election.Ranking(r.profiles)
	return view.NewTable("Nodes, best first", columns, order, func(i election.NodeID) []view.Cell {
		node, p, eligible := r.Graph.Node(i), r.profiles[i], "no"
		if p.Eligible {
			eligible = "yes"
		}
		return []view.Cell{
			view.Int(p.Rank), view.Text(nodeTitle(node.ID, node.Label)), view.Text(p.Role.String()), view.Int(p.Degree),
			view.Real(r.triangles.Clustering(i), 3), view.Real(r.eigenvector[i], 4),
			Score(p.Score), view.Text(eligible),
		}
	})
}
