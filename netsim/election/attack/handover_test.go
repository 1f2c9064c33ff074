package attack_test

import (
	"math/rand/v2"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// Without the call, the records behind these relays would be missing from the officer's map.
func TestNoRelayKeepsAnHonestOfficerFromTheCentre(t *testing.T) {
	tried := 0
	for seed := range uint64(*runs / 4) {
		random := rand.New(rand.NewPCG(seed, 1))
		g, c := varied(seed, 20+random.IntN(40)), sim.DefaultConfig()
		c.Seed, c.Tolerate, c.Loss = seed, pick(random, 1, 1, 2, 3), pick(random, 0, 0, 0.3)
		officer := c.Winner(election.Profiles(g, c.Weights), g.Components()[0])
		if officer == election.Nobody || len(g.Components()) > 1 {
			continue
		}
		for _, port := range random.Perm(g.Degree(officer))[:c.Tolerate] {
			kind := pick(random, attack.Censor, attack.HoldBack, attack.Lure, attack.Drop)
			c.Attacks = append(c.Attacks, sim.Attack{Node: g.Neighbours(officer)[port], Kind: kind})
		}
		s := finish(g, c)
		if rest := without(g, func(id election.NodeID) bool { return captured(s, id) }); len(rest.Components()) > 1+c.Tolerate {
			continue
		}
		tried++
		if o := s.Outcome(); o.Components[0].Verdict != election.Held || !o.Settled {
			t.Fatalf("seed %d, %+v: %+v", seed, c, o)
		}
	}
	if tried < *runs/20 {
		t.Errorf("only %d networks stayed whole without their attackers", tried)
	}
}

// ladder has a room at one end, whose node a wins the vote, and its centre on the rungs.
const ladder = "abcde af bg fg fh gi hi hj ik jk jl km lm ln mo no"

func TestWhatACapturedOfficerAchieves(t *testing.T) {
	g := trusting(cliques(ladder), "a", 0.51)
	if c := elect(g, election.Hardened, attack.Drop, "").Outcome().Components[0]; c.Officer != index(g, 'a') || c.Leader == c.Officer {
		t.Fatalf("with no attacker: %+v", c)
	}
	for _, test := range []struct {
		kind      attack.Kind
		attackers string
		leader    rune
		flags     int
	}{
		{attack.SilentOfficer, "a", 'a', 0},
		{attack.HandOverTwice, "a", 'a', g.Len() - 1},
		{attack.NameAccomplice, "a", 'a', 0},
		{attack.NameAccomplice, "ao", 'o', 0},
	} {
		o := elect(g, election.Hardened, test.kind, test.attackers).Outcome()
		if c := o.Components[0]; c.Leader != index(g, test.leader) || c.Agreement != 1 || c.Verdict != election.Stolen || len(o.Flags) != test.flags {
			t.Errorf("%v by %s: %+v", test.kind, test.attackers, o)
		}
	}
}
