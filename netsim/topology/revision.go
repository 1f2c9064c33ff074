package topology

// Revision changes what a graph says of its nodes, and shares its links.
type Revision struct{ graph Graph }

// Revise starts a revision of g, which itself stays as it is.
func (g *Graph) Revise() *Revision {
	r := &Revision{*g}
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

// SkipLines is [Builder.SkipLines] for the source of the revision.
func (r *Revision) SkipLines(titles, idle int) { r.graph.cleanup.skipLines(titles, idle) }

// Graph returns the revised graph. The revision must not be used again.
func (r *Revision) Graph() *Graph { return &r.graph }
