package topology

// Revision changes what a graph says of its nodes, and shares its links.
type Revision struct {
	// Cleanup becomes the revised graph's. It starts as that of the original.
	Cleanup Cleanup

	graph Graph
}

// Revise starts a revision of g, which itself stays as it is.
func (g *Graph) Revise() *Revision {
	r := &Revision{Cleanup: g.cleanup, graph: *g}
	r.graph.nodes = g.copyNodes()
	return r
}

// Set replaces all of node i but its id.
func (r *Revision) Set(i int32, n Node) error {
	n.ID = r.graph.nodes[i].ID
	if err := n.Check(); err != nil {
		return err
	}
	r.graph.nodes[i] = n
	return nil
}

// Graph returns the revised graph. The revision must not be used again.
func (r *Revision) Graph() *Graph {
	r.graph.cleanup, r.graph.surface = r.Cleanup, surfaceOf(r.graph.nodes)
	return &r.graph
}
