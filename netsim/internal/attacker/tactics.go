package attacker

import (
	"math/rand/v2"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
)

// tactics are the attacks that a node makes in one epoch.
type tactics struct {
	does       [attack.Mixed]bool
	dropChance float64 // the chance that it keeps a message from a neighbour
	random     *rand.Rand
}

// drawTactics draws from the present tick, so that a run repeats whatever came before.
// Mixed gives up to three attacks, and sometimes silence towards some neighbours.
func drawTactics(
	kind attack.Kind, rules election.Rules, seed uint64, id election.NodeID, now election.Tick,
) (t tactics) {
	if kind != attack.Mixed {
		t.does[kind] = true
		return t
	}
	kinds := attack.Censor // the first attack on the hand-over
	if rules == election.Hardened {
		kinds = attack.Mixed
	}
	t.random = rand.New(rand.NewPCG(seed, uint64(now)<<24^uint64(id)))
	for range 1 + t.random.IntN(3) {
		t.does[t.random.IntN(int(kinds))] = true
	}
	if t.random.IntN(3) == 0 {
		t.dropChance = t.random.Float64() / 4
	}
	return t
}
