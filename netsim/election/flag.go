package election

import "slices"

// Ground is a reason to flag a neighbour. There are no others, so that an
// attacker cannot turn honest nodes against each other.
type Ground uint8

// The grounds for a flag.
const (
	LateReport Ground = iota
	WrongReport
	OmittedAccuser
	InvalidClaim
	SilentBridge
)

func (g Ground) String() string {
	return [...]string{
		"its report was late",
		"its report was wrong",
		"its report left out the accuser",
		"it sent an invalid claim",
		"it is a bridge and did not pass a claim on",
	}[g]
}

// Flag is one node's accusation of a neighbour.
type Flag struct {
	Node, By NodeID
	Why      Ground
}

// Flags lists the neighbours that the node has flagged in any epoch, each once.
func (n *Node) Flags() []Flag { return n.flags }

func (n *Node) flag(l *link, why Ground) {
	if !l.is(flagged) {
		l.marks |= flagged
		n.flags = append(n.flags, Flag{Node: l.id, By: n.id, Why: why})
	}
}

// recallFlags carries the flags into a new epoch: a captured node stays captured.
func (n *Node) recallFlags(neighbours []NodeID) {
	for _, f := range n.flags {
		if port, ok := slices.BinarySearch(neighbours, f.Node); ok {
			n.links[port].marks |= flagged
		}
	}
}
