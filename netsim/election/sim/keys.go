package sim

import (
	"encoding/binary"
	"hash/maphash"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// idealKeys stand in for real signatures at a tiny part of their cost. A
// signature is a hash under a secret that no node's code can reach, and the keys
// that a node is handed sign in its own name only.
type idealKeys struct {
	secret maphash.Seed
	owner  election.NodeID
}

func (k *idealKeys) Sign(content []byte) protocol.Signature {
	mac := k.mac(k.owner, content)
	return protocol.Signature(mac[:])
}

func (k *idealKeys) Verify(signer election.NodeID, content []byte, signature protocol.Signature) bool {
	mac := k.mac(signer, content)
	return signature == protocol.Signature(mac[:])
}

func (k *idealKeys) mac(signer election.NodeID, content []byte) (mac [8]byte) {
	sum := maphash.Comparable(k.secret, [2]uint64{uint64(signer), maphash.Bytes(k.secret, content)})
	binary.LittleEndian.PutUint64(mac[:], sum)
	return mac
}
