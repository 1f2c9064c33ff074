package election

import "math"

// NodeID is a node's index in the network, and so in the roster.
type NodeID = int32

// million is the scale of clustering and scores, which are whole numbers so
// that every node compares them alike.
const million = 1_000_000

// Figures are what a node has worked out about itself. Each round of the
// election fills in more, from the neighbours' figures of the round before.
type Figures struct {
	// X is the latest step of power iteration: x1, x2 and finally x3.
	X      int64
	Degree int32
	// Clustering is the share of pairs of neighbours that are linked, in millionths.
	Clustering int32
	Shape      Shape
	Role       Role
	// RoomNext says that a neighbour is a core node of degree 3 or more.
	RoomNext bool
	// Eligible is false for a bridge within two hops of a room.
	Eligible bool
}

// Centrality maps x3 onto 0 to 1. It is the local stand-in for eigenvector centrality.
func (f Figures) Centrality() float64 {
	r := math.Cbrt(float64(max(f.X, 1))) - 1
	return r / (r + 8)
}

// Around sums up the neighbours' figures of one round, from which a node's next
// figures follow. A neighbour that is left out counts as zero, and not core.
type Around struct {
	x, clustering int64
	room          bool // a neighbour is in a room
	roomNext      bool // a neighbour is next to one
}

// Add takes in one neighbour's figures.
func (a *Around) Add(f *Figures) {
	a.x += f.X
	a.clustering += int64(f.Clustering)
	a.room = a.room || f.Role == Core && f.Degree >= roomDegree
	a.roomNext = a.roomNext || f.RoomNext
}

// steps is how many times [Figures.Next] follows a [Survey].
const steps = 3

// Next takes one of the three steps that follow a [Survey]: step 0 gives the role
// and x2, step 1 gives x3 and RoomNext, and step 2 says whether the node is eligible.
func (f Figures) Next(step int, around Around) Figures {
	switch step {
	case 0:
		f.X += around.x
		f.Role = decideRole(f, around.clustering).role()
	case 1:
		f.X += around.x
		f.RoomNext = around.room
	default:
		f.Eligible = f.Role != Bridge || !f.RoomNext && !around.roomNext
	}
	return f
}
