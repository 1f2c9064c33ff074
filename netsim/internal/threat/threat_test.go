package threat_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/attacker"
	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/internal/threat"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

var networks = flag.Int("networks", 100, "on how many seeded networks to check the reasoning")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// draw returns a network and its settings. Some are long enough for an attacker to be out of reach.
func draw(seed uint64) (*topology.Graph, sim.Config, *rand.Rand) {
	random := rand.New(rand.NewPCG(seed, 0))
	n := 12 + random.IntN(30)
	g := shapes.Of(n, func(link func(a, b int)) {
		span, closed := pick(random, 2, 3, 5, n), random.IntN(2) == 0
		for range n + random.IntN(2*n) {
			a := random.IntN(n)
			if b := a + 1 + random.IntN(span); closed || b < n {
				link(a, b%n)
			}
		}
	})
	if random.IntN(2) == 0 {
		spec := generate.Spec{Kind: pick(random, generate.Kinds()...), Nodes: n, Seed: seed}
		g = shapes.Generated(spec)
	}
	if spread := pick(random, 0, 0, 0.03, 1); spread > 0 {
		rated := g.Revise()
		for i := range int32(g.Len()) {
			node := g.Node(i)
			node.Trust, node.Resources = 1-spread*random.Float64(), 1-spread*random.Float64()
			if err := rated.Set(i, node); err != nil {
				panic(err)
			}
		}
		g = rated.Graph()
	}
	c := sim.DefaultConfig()
	c.Seed, c.Tolerate, c.Loss = seed, pick(random, 0, 1, 1, 1, 2, 3), pick(random, 0, 0, 0.3)
	c.Weights.Clustering = pick(random, 0.01, 0.01, 0.3)
	return g, c, random
}

// elect holds a whole election, and returns the choice of the attacker's component.
func elect(t *testing.T, g *topology.Graph, c sim.Config, attacker election.NodeID, kind attack.Kind) election.Component {
	c.Attacks = []sim.Attack{{Node: attacker, Kind: kind}}
	run := must(sim.New(g, c))
	if err := run.Run(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	for _, choice := range run.Outcome().Components {
		if slices.Contains(choice.Members, attacker) {
			return choice
		}
	}
	panic("the attacker is in no component")
}

func TestReasoningAgreesWithElections(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(*networks) {
		g, c, random := draw(seed)
		profiles := election.Profiles(g, c.Weights)
		study, referee := must(threat.New(g, c, profiles)), centre.NewReferee(g, c.Settings, profiles)
		forecaster := must(attacker.NewForecaster(g, c.Settings, profiles, referee))
		deduced := study.Deduce()
		strong := election.Ranking(profiles)[random.IntN(3)]
		for _, attacker := range []election.NodeID{strong, random.Int32N(int32(g.Len())), random.Int32N(int32(g.Len()))} {
			if g.Degree(attacker) == 0 {
				continue
			}
			forecast, verdicts := forecaster.Forecast(attacker, c.Seed), map[attack.Kind]election.Verdict{}
			worst, wins := election.Held, false
			for _, kind := range attack.Kinds() {
				held := elect(t, g, c, attacker, kind)
				verdicts[kind], worst, wins = held.Verdict, max(worst, held.Verdict), wins || held.Leader == attacker
				if int(kind) == len(forecast) {
					seen["mixed needs an election"]++
					continue
				}
				if got := forecast[kind]; got.Leader != held.Leader || got.Agreement != held.Agreement || got.Verdict != held.Verdict {
					t.Fatalf("seed %d, %v by %d: forecast %+v, held %+v", seed, kind, attacker, got, held)
				}
			}
			got := deduced[attacker]
			if verdicts[got.By] < got.Verdict {
				t.Fatalf("seed %d, node %d: deduced %+v, held %v", seed, attacker, got, verdicts)
			}
			if got.Complete {
				seen["deduced"]++
			} else {
				got = must(study.Try(t.Context(), attacker))
			}
			if got.Verdict != worst || got.Wins != wins || verdicts[got.By] != worst || !got.Complete {
				t.Fatalf("seed %d, node %d: found %+v, held %v", seed, attacker, got, verdicts)
			}
			seen[worst.String()]++
		}
	}
	if t.Log(seen); len(seen) < 6 {
		t.Errorf("the networks do not cover every verdict: %v", seen)
	}
}

func TestAnElectionThatFloodsTooMuchLeavesItsAttackerUntried(t *testing.T) {
	g, c := shapes.Ring(40), sim.DefaultConfig()
	study := must(threat.New(g, c, election.Profiles(g, c.Weights)))
	officer, _ := study.Rightful()
	beside := g.Neighbours(officer)[0] // half of the records pass it
	for most, complete := range map[int64]bool{0: true, 50: false, 1_000_000: true} {
		study.MostFlooded = most
		if got := must(study.Hold(t.Context(), beside, attack.Censor)); got.Complete != complete {
			t.Errorf("with at most %d records, found %+v", most, got)
		}
	}
}

func TestAPhantomBeatsTheOtherRulesEverywhere(t *testing.T) {
	for seed := range uint64(*networks) {
		g, c, random := draw(seed)
		c.Rules = pick(random, election.Paper, election.Unchecked)
		attacker := random.Int32N(int32(g.Len()))
		got := must(threat.New(g, c, election.Profiles(g, c.Weights))).Deduce()[attacker]
		if g.Degree(attacker) > 0 && (got.Verdict != election.Stolen || elect(t, g, c, attacker, got.By).Verdict != got.Verdict) {
			t.Fatalf("seed %d, node %d: deduced %+v", seed, attacker, got)
		}
	}
}
