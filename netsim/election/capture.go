package election

// What follows is what falls into the hands of whoever captures a node.

// ID is the node's place in the roster.
func (n *Node) ID() NodeID { return n.id }

// Keys sign in the node's own name, and in no other.
func (n *Node) Keys() Keys { return n.keys }

// Protocol is what the node shares with all the others.
func (n *Node) Protocol() *Protocol { return n.protocol }

// Epoch is the last one that the node was started in.
func (n *Node) Epoch() Epoch { return n.epoch }

// Rate is the trust that the node has in a neighbour or in itself.
func (n *Node) Rate(id NodeID) float64 { return n.rate(id) }

// Own is the last claim that the node announced for itself, or nil.
func (n *Node) Own() *Claim { return n.own }

// Neighbours lists the node's neighbours, by port.
func (n *Node) Neighbours() []NodeID {
	ids := make([]NodeID, len(n.links))
	for port := range ids {
		ids[port] = n.links[port].id
	}
	return ids
}
