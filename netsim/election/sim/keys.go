package sim

import (
	"encoding/binary"
	"hash/maphash"

	"github.com/trustbench/trustbench/netsim/election"
)

// idealKeys stand in for real signatures at a tiny part of their cost. A
// signature is a hash under a secret that no node's code can reach, and the keys
// that a node is handed sign in its own name only.
type idealKeys struct {
	secret maphash.Seed
	owner  election.NodeID
}

func (k *idealKeys) Sign(content []byte) election.Signature {
	return binary.LittleEndian.AppendUint64(nil, k.seal(k.owner, content))
}

func (k *idealKeys) Verify(signer election.NodeID, content []byte, signature election.Signature) bool {
	return len(signature) == 8 && binary.LittleEndian.Uint64(signature) == k.seal(signer, content)
}

func (k *idealKeys) seal(signer election.NodeID, content []byte) uint64 {
	return maphash.Comparable(k.secret, [2]uint64{uint64(signer), maphash.Bytes(k.secret, content)})
}
