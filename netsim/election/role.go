package election

import "fmt"

// Role is a node's place among the dense rooms of a network.
type Role uint8

// The roles. The zero value is the one that a missing report counts as.
const (
	// Edge is a node on the rim of a room, or with a single link.
	Edge Role = iota
	// Core is a node inside a room.
	Core
	// Bridge is a node that joins parts of the network, and relays the vote.
	Bridge
)

func (r Role) String() string {
	switch r {
	case Core:
		return "core"
	case Bridge:
		return "bridge"
	default:
		return "edge"
	}
}

// MarshalText returns the name of the role.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// roomDegree is the least degree at which a core node marks a room. Below it,
// every stray triangle would bar the hubs around it from standing.
const roomDegree = 3

// roleRule is the rule that decided a role. Keeping the rule, not just the
// role, lets a profile explain itself without a second copy of the conditions.
type roleRule uint8

const (
	isolated roleRule = iota
	leaf
	roomGateway
	junction
	sparser
	denser
	between
)

// decideRole applies the first rule that fits. around is the sum of the
// neighbours' clustering.
func decideRole(f Figures, around int64) roleRule {
	own := int64(f.Degree) * int64(f.Clustering)
	switch {
	case f.Degree == 0:
		return isolated
	case f.Degree == 1:
		return leaf
	case f.Shape == oneRoom:
		return roomGateway
	case f.Shape == scattered:
		return junction
	case 10*own < 7*around:
		return sparser
	case own >= around:
		return denser
	default:
		return between
	}
}

func (r roleRule) role() Role {
	switch r {
	case isolated, denser:
		return Core
	case junction, sparser:
		return Bridge
	default:
		return Edge
	}
}

func (r roleRule) explain(f Figures, around int64) string {
	switch r {
	case isolated:
		return "it has no neighbours"
	case leaf:
		return "it has a single link"
	case roomGateway:
		return "most of its neighbours form one room, and the others are not linked to each other"
	case junction:
		return "its neighbours fall into groups with no link between them"
	}
	relation := "is a little below"
	switch r {
	case sparser:
		relation = "is under 70% of"
	case denser:
		relation = "is at least"
	}
	return fmt.Sprintf("its neighbours form one group, and its clustering of %.3f %s their mean of %.3f",
		float64(f.Clustering)/million, relation, float64(around)/float64(f.Degree)/million)
}
