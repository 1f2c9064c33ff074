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

// Round numbers the six exchanges that precede the vote.
type Round uint8

// The rounds, by what each one carries.
const (
	RoundHello      Round = iota + 1
	RoundCard             // the list of neighbours
	RoundClustering       // clustering and x1
	RoundRole             // role and x2
	RoundCentrality       // x3, and whether a room is next to the node
	RoundClaim            // the node as a candidate
)

// tally sums up the neighbours' figures of one round. A neighbour that is left
// out counts as zero, and not core.
type tally struct {
	x, clustering int64
	room          bool // a neighbour is in a room
	roomNext      bool // a neighbour is next to one
}

func (t *tally) add(f *Figures) {
	t.x += f.X
	t.clustering += int64(f.Clustering)
	t.room = t.room || f.Role == Core && f.Degree >= roomDegree
	t.roomNext = t.roomNext || f.RoomNext
}

// next returns the figures of a round after RoundClustering, given f and the
// neighbours' tally from the round before.
func (f Figures) next(round Round, around tally) Figures {
	switch round {
	case RoundRole:
		f.X += around.x
		f.Role = decideRole(f, around.clustering).role()
	case RoundCentrality:
		f.X += around.x
		f.RoomNext = around.room
	case RoundClaim:
		f.Eligible = f.Role != Bridge || !f.RoomNext && !around.roomNext
	}
	return f
}
