package tcp

import (
	"crypto/ed25519"
	"sync"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// keys are one node's Ed25519 key and its own memory of what it has verified.
// A statement reaches a node once from its author and again from every
// neighbour that cites it, and is verified only the first time.
type keys struct {
	owner   election.NodeID
	private ed25519.PrivateKey
	roster  []ed25519.PublicKey

	mu       sync.Mutex // once the node is captured, its accomplices sign too
	verdicts map[signed]bool
}

type signed struct {
	signer    election.NodeID
	content   string
	signature protocol.Signature
}

// newKeys makes a fresh key for each node.
func newKeys(nodes int) ([]*keys, error) {
	all, roster := make([]*keys, nodes), make([]ed25519.PublicKey, nodes)
	for i := range all {
		public, private, err := ed25519.GenerateKey(nil)
		if err != nil {
			return nil, err
		}
		roster[i] = public
		all[i] = &keys{owner: election.NodeID(i), private: private, roster: roster, verdicts: map[signed]bool{}}
	}
	return all, nil
}

func (k *keys) Sign(content []byte) protocol.Signature {
	signature := protocol.Signature(ed25519.Sign(k.private, content))
	k.mu.Lock()
	defer k.mu.Unlock()
	k.verdicts[signed{k.owner, string(content), signature}] = true
	return signature
}

func (k *keys) Verify(signer election.NodeID, content []byte, signature protocol.Signature) bool {
	if signer < 0 || int(signer) >= len(k.roster) {
		return false
	}
	s := signed{signer, string(content), signature}
	k.mu.Lock()
	defer k.mu.Unlock()
	ok, known := k.verdicts[s]
	if !known {
		ok = ed25519.Verify(k.roster[signer], content, []byte(signature))
		k.verdicts[s] = ok
	}
	return ok
}
