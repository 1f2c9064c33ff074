package sim_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
)

// captureLive plays a run under any rules, with a few captures and kills on the way.
func captureLive(t *rapid.T, s *sim.Sim) {
	node := rapid.Int32Range(0, int32(s.Network().Len()-1))
	for _, id := range rapid.SliceOfNDistinct(node, 1, 3, rapid.ID).Draw(t, "attackers") {
		for range rapid.SampledFrom([]int{0, 3, 12, 25, 60, 400}).Draw(t, "ticks") {
			s.Step()
		}
		check(s.Capture(id, rapid.SampledFrom(attack.Kinds()).Draw(t, "kind")))
		if rapid.IntRange(0, 3).Draw(t, "kill") == 3 {
			check(s.Kill(node.Draw(t, "victim")))
		}
	}
}

func TestALiveCaptureReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawNetwork(t)
		live := must(sim.New(g, drawConfig(t)))
		captureLive(t, live)
		replay := must(sim.New(g, live.Config()))
		if got, want := finish(replay), finish(live); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(replay.Curve(), live.Curve()) {
			t.Fatalf("the replay ended in %+v, and the live run in %+v", got, want)
		}
	})
}

func TestTheCurveCountsHonestNodesOnly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := must(sim.New(drawNetwork(t), drawConfig(t)))
		captureLive(t, s)
		var honest, agreeing int
		candidates := map[election.NodeID]int{}
		for _, c := range finish(s).Components {
			for _, id := range c.Members {
				if slices.ContainsFunc(s.Config().Attacks, func(a sim.Attack) bool { return a.Node == id }) {
					continue
				}
				honest++
				if backs := s.Backs(id); backs != election.Nobody {
					candidates[backs]++
				}
			}
			agreeing += candidates[c.Leader]
		}
		curve := s.Curve()
		want := sim.Sample{Tick: s.Now(), Candidates: len(candidates), Consensus: float64(agreeing) / float64(max(honest, 1))}
		if got := curve[len(curve)-1]; got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestACaptureAfterTheVoteReopensIt(t *testing.T) {
	for _, kind := range []attack.Kind{attack.Inflate, attack.Alter, attack.Phantom, attack.Stall} {
		c := sim.DefaultConfig()
		c.Rules = election.Paper
		s := must(sim.New(shapes.Clique(5), c))
		check(s.Capture((finish(s).Components[0].Leader+1)%5, kind))
		if got := finish(s).Components[0]; got.Verdict != election.Stolen {
			t.Errorf("%v: got %+v", kind, got)
		}
	}
}

func TestFollowSeesEveryDelivery(t *testing.T) {
	g := shapes.Ring(9)
	s := must(sim.New(g, sim.DefaultConfig()))
	var seen int64
	s.Follow(func(d *sim.Delivery) {
		if seen++; d.Due != s.Now() || !g.Linked(d.From, d.To) {
			t.Errorf("at tick %d came %+v", s.Now(), d)
		}
	})
	if o := finish(s); seen != o.Messages {
		t.Errorf("saw %d of %d deliveries", seen, o.Messages)
	}
}

func TestADroppingBridgeCarriesNoLoad(t *testing.T) {
	c := sim.DefaultConfig()
	c.Attacks = []sim.Attack{{Node: 0, Kind: attack.Drop}, {Node: 4, Kind: attack.Late}}
	s := must(sim.New(shapes.Ring(9), c))
	finish(s)
	if s.Load(0) != 0 || s.Load(4) == 0 || s.Load(6) == 0 {
		t.Errorf("the loads are %d, %d and %d", s.Load(0), s.Load(4), s.Load(6))
	}
}

func TestBadAttacksAreRefused(t *testing.T) {
	for want, attacks := range map[string][]sim.Attack{
		"captured twice":   {{Node: 1}, {Node: 1, At: 5}},
		"no node number 9": {{Node: 9}},
		"no attack number": {{Kind: attack.Mixed + 1}},
		"tick -1":          {{At: -1}},
	} {
		c := sim.DefaultConfig()
		c.Attacks = attacks
		if _, err := sim.New(shapes.Ring(3), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
