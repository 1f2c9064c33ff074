package election

import (
	"fmt"
	"math"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Nobody stands in for a leader where there is none.
const Nobody NodeID = -1

// Tick is a moment of an election, or a span of it.
type Tick int64

// Never is later than any tick.
const Never Tick = math.MaxInt64

// Outcome is how an election ended, or how it stands.
type Outcome struct {
	// Components are the parts of the surviving network, largest first.
	Components []Component
	// Settled says that no honest timer, no message and no withheld claim is left.
	Settled bool
	// Ticks is the length of the run, and LastChange the tick at which a node
	// last changed its mind.
	Ticks, LastChange Tick
	// Messages counts deliveries, without resends.
	Messages int64
	// Flags are the accusations that honest nodes have made.
	Flags []Flag
}

// Component is the choice of one connected part of a network.
type Component struct {
	Members []NodeID
	// Leader is the choice of most honest members, or Nobody. It may be a
	// phantom, which is not in the network: see [Name].
	Leader NodeID
	// Officer is the winner of the vote in the eyes of most honest members, or Nobody. Under
	// the hardened rules it chooses the leader, and under the others it is the leader.
	Officer NodeID
	// Agreement is the share of the honest members that back the leader. Members
	// who all back nobody agree.
	Agreement float64
	// Reason says why there is no leader.
	Reason string
	// Rightful is the leader that the component elects when nobody lies, or Nobody.
	Rightful NodeID
	// Verdict says what the attackers achieved.
	Verdict Verdict
}

// IsPhantom reports whether a candidate was made up, and so is no node of g.
func IsPhantom(g *topology.Graph, id NodeID) bool { return int(id) >= g.Len() }

// Name is a node's id in g, or for a phantom a name such as "phantom 1 of r4".
func Name(g *topology.Graph, id NodeID) string {
	if IsPhantom(g, id) {
		return fmt.Sprintf("phantom %d of %s", int(id)/g.Len(), g.Node(id%NodeID(g.Len())).ID)
	}
	return g.Node(id).ID
}
