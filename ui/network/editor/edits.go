package editor

import (
	"math"
	"strconv"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// freeIDs returns unused ids of the form n1, n2 and so on.
func freeIDs(g *topology.Graph, count int) []string {
	var ids []string
	for number := g.Len() + 1; len(ids) < count; number++ {
		id := "n" + strconv.Itoa(number)
		if _, taken := g.Index(id); !taken {
			ids = append(ids, id)
		}
	}
	return ids
}

// members tells for each node of g whether it is one of nodes.
func members(g *topology.Graph, nodes []int32) []bool {
	is := make([]bool, g.Len())
	for _, i := range nodes {
		is[i] = true
	}
	return is
}

func shifted(n topology.Node, p draw.Projection, by draw.Point) topology.Node {
	return n.At(p.ToPosition(p.ToScene(n.Pos).Add(by)))
}

func addNode(g *topology.Graph, at topology.Point) edit {
	node := topology.NewNode(freeIDs(g, 1)[0]).At(at)
	return edit{name: "add node", after: piece{nodes: []topology.Node{node}}}
}

func addLink(g *topology.Graph, a, b int32) edit {
	return edit{name: "add link", after: piece{links: []link{linkOf(g, a, b)}}}
}

// addLinkedNode grows the network from a node, as dragging a link to an empty place does.
func addLinkedNode(g *topology.Graph, from int32, at topology.Point) edit {
	e := addNode(g, at)
	e.after.links = []link{{a: g.Node(from).ID, b: e.after.nodes[0].ID}}
	return e
}

// addRoom places a circle of nodes that are all linked.
func addRoom(g *topology.Graph, p draw.Projection, centre draw.Point, radius float64) edit {
	const size = 6
	room, _ := generate.Room(size, topology.Point{}) // only the size could be wrong
	e, ids := edit{name: "add room"}, freeIDs(g, size)
	for i, id := range ids {
		at := draw.Point(room.Node(int32(i)).Pos)
		e.after.nodes = append(e.after.nodes,
			topology.NewNode(id).At(p.ToPosition(centre.Add(at.Mul(radius/math.Hypot(at.X, at.Y))))))
	}
	for a, b := range room.AllLinks() {
		e.after.links = append(e.after.links, link{a: ids[a], b: ids[b]})
	}
	return e
}

// duplicate copies nodes, and the links among them, to gap beyond their right edge.
func duplicate(g *topology.Graph, p draw.Projection, nodes []int32, gap float64) edit {
	left, right := math.Inf(1), math.Inf(-1)
	for _, i := range nodes {
		x := p.ToScene(g.Node(i).Pos).X
		left, right = min(left, x), max(right, x)
	}
	e, copyOf := edit{name: "duplicate"}, make(map[int32]string, len(nodes))
	for k, id := range freeIDs(g, len(nodes)) {
		i := nodes[k]
		twin := shifted(g.Node(i), p, draw.Point{X: right - left + gap})
		twin.ID, copyOf[i] = id, id
		twin.Placed, twin.Sketched = g.Node(i).Placed, g.Node(i).Sketched
		e.after.nodes = append(e.after.nodes, twin)
		for _, j := range g.Neighbours(i) {
			if other, copied := copyOf[j]; copied {
				e.after.links = append(e.after.links, link{other, id, g.LinkAttrs(i, j)})
			}
		}
	}
	return e
}

func removeLink(g *topology.Graph, a, b int32) edit {
	return edit{name: "delete link", before: piece{links: []link{linkOf(g, a, b)}}}
}

func removeNodes(g *topology.Graph, nodes []int32) edit {
	e, gone := edit{name: "delete"}, members(g, nodes)
	for _, i := range nodes {
		e.before.nodes = append(e.before.nodes, g.Node(i))
	}
	for a, b := range g.AllLinks() {
		if gone[a] || gone[b] {
			e.before.links = append(e.before.links, linkOf(g, a, b))
		}
	}
	return e
}

func moveNodes(name string, g *topology.Graph, p draw.Projection, nodes []int32, by draw.Point) edit {
	e := edit{name: name}
	for _, i := range nodes {
		e.change(g.Node(i), shifted(g.Node(i), p, by))
	}
	return e
}

// change adds the turning of a node into another with the same id.
func (e *edit) change(was, now topology.Node) {
	e.before.nodes, e.after.nodes = append(e.before.nodes, was), append(e.after.nodes, now)
}

// rearrange moves every node to where it is in another drawing of the same network.
func rearrange(was, now *topology.Graph) edit {
	e := edit{name: arrangeEdit}
	for i := range int32(was.Len()) {
		e.change(was.Node(i), now.Node(i))
	}
	return e
}

// keepSketch makes the made-up positions the nodes' own.
func keepSketch(g *topology.Graph) edit {
	e := edit{name: "keep positions"}
	for i := range int32(g.Len()) {
		if n := g.Node(i); n.Sketched {
			e.change(n, n.At(n.Pos))
		}
	}
	return e
}

// ontoGlobe takes each position for a longitude and a latitude. north is the sign of Y in the north.
func ontoGlobe(g *topology.Graph, north float64) (edit, error) {
	revised := g.Revise()
	for i := range int32(g.Len()) {
		n := g.Node(i)
		if n.Placed {
			n = n.AtCoordinates(n.Pos.X, north*n.Pos.Y)
		} else {
			n.Pos.Y *= -north
		}
		if err := revised.Set(i, n); err != nil {
			return edit{}, err
		}
	}
	return edit{name: globeEdit, before: piece{whole: g}, after: piece{whole: revised.Graph()}}, nil
}

// couldBeGlobe reports whether g's positions might be degrees, though its file does not say so.
func couldBeGlobe(g *topology.Graph) bool {
	for i := range int32(g.Len()) {
		if n := g.Node(i); n.Placed && !n.Pos.OnGlobe() {
			return false
		}
	}
	return g.Surface() == topology.Plane && g.Placed() > 0
}
