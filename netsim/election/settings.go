package election

import (
	"errors"
	"fmt"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Settings are the choices that all nodes of an election share.
type Settings struct {
	Rules Rules
	// Tolerate is how many captured nodes the hardened rules withstand.
	Tolerate int
	Weights  Weights
	// MaxHops is the longest path that the hand-over waits for. 0 stands for the number of nodes.
	MaxHops int
}

// DefaultSettings are the hardened rules, proof against one captured node.
func DefaultSettings() Settings {
	return Settings{Rules: Hardened, Tolerate: 1, Weights: DefaultWeights()}
}

var errNoWeight = errors.New("at least one weight must be above 0")

// Check reports why no election can be held under s.
func (s Settings) Check() error {
	if s.Tolerate < 0 || s.Tolerate > topology.MaxNodes {
		return fmt.Errorf("cannot tolerate %d captured nodes: choose from 0 to %d", s.Tolerate, topology.MaxNodes)
	}
	if s.MaxHops < 0 || s.MaxHops > topology.MaxNodes {
		return fmt.Errorf("cannot wait for paths of %d hops: choose from 1 to %d", s.MaxHops, topology.MaxNodes)
	}
	if s.Weights == (Weights{}) {
		return errNoWeight
	}
	return nil
}

// MayStand reports whether an honest node with these figures becomes a candidate.
func (s Settings) MayStand(f Figures) bool {
	if s.Rules == Hardened {
		return int(f.Degree) > s.Tolerate
	}
	return f.Eligible
}

// Winner is the best-ranked member that may stand, or Nobody: the node that an
// honest vote must arrive at, and so under the hardened rules the officer.
// It is there to check an election, not to decide one.
func (s Settings) Winner(profiles []Profile, members []NodeID) NodeID {
	winner := Nobody
	for _, id := range members {
		if s.MayStand(profiles[id].Figures) && (winner == Nobody || profiles[id].Rank < profiles[winner].Rank) {
			winner = id
		}
	}
	return winner
}
