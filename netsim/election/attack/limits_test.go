package attack_test

import (
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// These tests show what the hardened rules do not prevent.

func trusting(g *topology.Graph, name string, trust float64) *topology.Graph {
	return rebuild(g, func(n *topology.Node) {
		if n.ID == name {
			n.Trust = trust
		}
	}, everyLink)
}

// winning returns the largest component, and the claim that node a holds.
func winning(s *sim.Sim) (election.Component, *sim.Claim) {
	return s.Outcome().Components[0], s.Node(index(s.Network(), 'a')).Holds
}

func TestABridgeCanPassForCoreByHidingLinks(t *testing.T) {
	g := trusting(cliques("abcdr wxyzr aw"), "r", 0.9)
	r := index(g, 'r')
	if p := election.Profiles(g, election.DefaultWeights())[r]; p.Role != election.Bridge || p.Eligible {
		t.Fatalf("r is no barred bridge to begin with: %+v", p)
	}
	for _, rules := range []election.Rules{election.Hardened, election.Paper} {
		c, claim := winning(elect(g, rules, attack.HideLinks, "r"))
		if c.Officer != r || c.Leader != r || claim.Figures.Role != election.Core {
			t.Errorf("%v: got %+v with %+v", rules, c, claim.Figures)
		}
	}
}

func TestAnAttackerCanVetoANeighbourWithNoEndorserToSpare(t *testing.T) {
	for words, want := range map[string]election.Verdict{"abcde abv": election.Swayed, "abcde abcv": election.Held} {
		g := trusting(cliques(words), "v", 1)
		if c, _ := winning(elect(g, election.Hardened, attack.Crash, "b")); c.Rightful != index(g, 'v') || c.Verdict != want {
			t.Errorf("%s: got %+v, want %v", words, c, want)
		}
	}
}

func TestTwoAttackersCanForgeCentralityOnlyIfAdjacent(t *testing.T) {
	g := cliques(twoRooms)
	for pair, forged := range map[string]bool{"xy": true, "cx": false} {
		c := sim.DefaultConfig()
		c.Tolerate = 2
		for _, name := range pair {
			c.Attacks = append(c.Attacks, sim.Attack{Node: index(g, name), Kind: attack.InventNeighbours})
		}
		got, claim := winning(finish(g, c))
		if got.Verdict == election.Stolen != forged || claim.Figures.Centrality() > 0.99 != forged {
			t.Errorf("%s: got %+v with centrality %.3f", pair, got, claim.Figures.Centrality())
		}
	}
}

func TestTooManyAttackersCanForgeTrust(t *testing.T) {
	for attackers, want := range map[string]float64{"x": 0.5, "xy": 0.5, "xyz": 1} {
		c, claim := winning(elect(cliques(twoRooms), election.Hardened, attack.Inflate, attackers))
		if claim.Trust != want || c.Verdict == election.Stolen != (want == 1) {
			t.Errorf("%s: got %+v with trust %v", attackers, c, claim.Trust)
		}
	}
}

func TestDroppingSplitsTheVoteOnlyAtACutVertex(t *testing.T) {
	for words, want := range map[string]election.Verdict{"abcde vwxyz ar rv": election.Split, twoRooms: election.Held} {
		if c, _ := winning(elect(trusting(cliques(words), "c", 1), election.Hardened, attack.Drop, "r")); c.Verdict != want {
			t.Errorf("%s: got %+v, want %v", words, c, want)
		}
	}
}
