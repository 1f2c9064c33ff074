package attack_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

var runs = flag.Int("runs", 2000, "how many seeded attacks to try on the hardened rules")

func TestNoAttackBreaksTheHardenedGuarantee(t *testing.T) {
	covered := map[string]int{}
	for seed := range uint64(*runs) {
		g, c := drawAttack(seed)
		s := finish(g, c)
		promised, err := checkGuarantee(s)
		if err != nil {
			t.Fatalf("seed %d, %+v: %v", seed, c, err)
		}
		if !promised {
			continue
		}
		covered["all"]++
		covered[c.Attacks[0].Kind.String()]++
		covered[fmt.Sprintf("%d attackers", len(c.Attacks))]++
		if len(c.Kills)+len(c.Cuts) > 0 {
			covered["a new epoch"]++
		}
		if c.Attacks[0].At > 0 {
			covered["a capture in mid-run"]++
		}
	}
	t.Logf("runs that met the guarantee's conditions: %v", covered)
	if covered["all"] < *runs*2/3 || len(covered) < len(attack.Kinds())+6 {
		t.Errorf("too few runs met the guarantee's conditions: %v", covered)
	}
}

// drawAttack draws a network and as many attackers as its rules tolerate.
func drawAttack(seed uint64) (*topology.Graph, sim.Config) {
	random := rand.New(rand.NewPCG(seed, 0))
	g := varied(seed, 10+random.IntN(25))
	if random.IntN(2) == 0 {
		g = withRandomRatings(g, random)
	}
	c := sim.DefaultConfig()
	c.Seed, c.Tolerate, c.Loss = seed, pick(random, 1, 1, 1, 2, 2, 3), pick(random, 0, 0, 0.1, 0.5, 0.9)
	when := func() election.Tick { return election.Tick(random.IntN(pick(random, 30, 150, 1500))) }
	// The officer has attacks of its own, and so is often among the captured.
	first := pick(random, election.Nobody, c.Winner(election.Profiles(g, c.Weights), g.Components()[0]))
	for _, id := range drawAttackers(g, random, c.Tolerate, first) {
		kind := pick(random, attack.Mixed, pick(random, attack.Kinds()...), pick(random, attack.Kinds()...))
		c.Attacks = append(c.Attacks, sim.Attack{Node: id, Kind: kind, At: pick(random, 0, 0, when())})
	}
	switch id := random.Int32N(int32(g.Len())); {
	case random.IntN(3) > 0:
	case g.Degree(id) > 0 && random.IntN(2) == 0:
		c.Cuts = []sim.Cut{{A: id, B: pick(random, g.Neighbours(id)...), At: when()}}
	default:
		c.Kills = []sim.Kill{{Node: id, At: when()}}
	}
	return g, c
}

// drawAttackers favours neighbours, who can collude, and sets that cut nobody off. It starts with first, if that is a node.
func drawAttackers(g *topology.Graph, random *rand.Rand, count int, first election.NodeID) (ids []election.NodeID) {
	for try := range 5 {
		ids = ids[:0]
		if first != election.Nobody && try < 2 {
			ids = append(ids, first)
		}
		for id := random.Int32N(int32(g.Len())); len(ids) < count; {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
			if g.Degree(id) > 0 && random.IntN(3) > 0 {
				id = pick(random, g.Neighbours(id)...)
			} else {
				id = random.Int32N(int32(g.Len()))
			}
		}
		rest := without(g, func(id election.NodeID) bool { return slices.Contains(ids, id) })
		if len(rest.Components()) <= len(g.Components())+count {
			break
		}
	}
	return ids
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func without(g *topology.Graph, gone func(election.NodeID) bool) *topology.Graph {
	return rebuild(g, func(*topology.Node) {}, func(a, b int32) bool { return !gone(a) && !gone(b) })
}

// checkGuarantee reads the nodes themselves, not the poll. promised says that
// some attacked component stays connected without its attackers.
func checkGuarantee(s *sim.Sim) (promised bool, err error) {
	o := s.Outcome()
	if !o.Settled {
		return false, fmt.Errorf("not settled at tick %d", o.Ticks)
	}
	isCaptured := func(id election.NodeID) bool { return captured(s, id) }
	for _, f := range o.Flags {
		if !isCaptured(f.Node) {
			return false, fmt.Errorf("%d flagged honest %d because %v", f.By, f.Node, f.Why)
		}
	}
	rest := without(s.Network(), isCaptured)
	pieces := rest.Components()
	for _, c := range o.Components {
		honest := slices.DeleteFunc(slices.Clone(c.Members), isCaptured)
		if !slices.ContainsFunc(pieces, func(piece []int32) bool { return len(piece) == len(honest) && slices.Contains(piece, honest[0]) }) {
			continue
		}
		promised = promised || len(honest) < len(c.Members)
		if err := checkComponent(s, rest, honest, c); err != nil {
			return false, err
		}
	}
	return promised, nil
}

func checkComponent(s *sim.Sim, rest *topology.Graph, honest []election.NodeID, c election.Component) error {
	config := s.Config()
	for _, id := range honest {
		if s.Backs(id) != c.Leader {
			return fmt.Errorf("%d backs %d, not %d", id, s.Backs(id), c.Leader)
		}
		if c.Leader == election.Nobody && rest.Degree(id) > config.Tolerate {
			return fmt.Errorf("no leader, though %d has %d honest neighbours", id, rest.Degree(id))
		}
	}
	switch {
	case c.Agreement != 1 || election.IsPhantom(rest, c.Leader):
		return fmt.Errorf("the poll is %+v", c)
	case c.Leader == election.Nobody:
		return nil
	}
	won, truth := s.Node(honest[0]).Holds, rest.Node(c.Officer)
	if won.Trust > truth.Trust || won.Score != config.Weights.Terms(won.Trust, truth.Resources, won.Figures).Score() {
		return fmt.Errorf("%d won with false trust or resources: %+v", c.Officer, won)
	}
	actual := election.Profiles(s.Network(), config.Weights)[c.Officer]
	if len(config.Attacks) == 1 && (won.Figures.X > actual.X || won.Figures.Degree > actual.Degree || links(won.Figures) > links(actual.Figures)) {
		return fmt.Errorf("%d won with %+v, and has %+v", c.Officer, won.Figures, actual.Figures)
	}
	return nil
}

// links is how many links among a node's neighbours its clustering stands for.
func links(f election.Figures) int64 {
	pairs := int64(f.Degree) * int64(f.Degree-1) / 2
	return (pairs*int64(f.Clustering) + 999_999) / 1_000_000
}
