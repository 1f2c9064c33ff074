package sim_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
)

// requireAgreement runs s to its end, and holds it against the central computation.
func requireAgreement(t *rapid.T, s *sim.Sim) {
	outcome, config := finish(s), s.Config()
	if !outcome.Settled || len(outcome.Flags) > 0 {
		t.Fatalf("settled %v, flags %v", outcome.Settled, outcome.Flags)
	}
	profiles := election.Profiles(s.Network(), config.Weights)
	for _, c := range outcome.Components {
		want := centre.NewReferee(s.Network(), config.Settings, profiles).Rule(c.Members)
		if c.Officer != want.Officer || c.Leader != want.Leader || c.Agreement != 1 {
			t.Fatalf("got %+v, want %+v", c, want)
		}
		for _, id := range c.Members {
			if got := s.Node(id).Figures; got != profiles[id].Figures || !s.Alive(id) {
				t.Fatalf("node %d worked out %+v, want %+v", id, got, profiles[id].Figures)
			}
		}
	}
}

func TestEveryNodeBacksTheBestThatMayStand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		requireAgreement(t, must(sim.New(drawNetwork(t), drawConfig(t))))
	})
}

func TestALiveDisturbanceEndsInAgreementAndReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawNetwork(t)
		live := must(sim.New(g, drawConfig(t)))
		for range rapid.IntRange(1, 3).Draw(t, "disturbances") {
			for range rapid.IntRange(0, 150).Draw(t, "ticks") {
				live.Step()
			}
			id := rapid.Int32Range(0, int32(g.Len()-1)).Draw(t, "node")
			if g.Degree(id) > 0 && rapid.Bool().Draw(t, "cut") {
				check(live.Cut(id, g.Neighbours(id)[0]))
				if live.Network().Linked(id, g.Neighbours(id)[0]) {
					t.Fatal("the link survived its cut")
				}
			} else {
				check(live.Kill(id))
				if live.Alive(id) || live.Network().Degree(id) > 0 || live.Backs(id) != election.Nobody {
					t.Fatal("the node survived its killing")
				}
			}
		}
		requireAgreement(t, live)
		replay := must(sim.New(g, live.Config()))
		if got, want := finish(replay), live.Outcome(); !reflect.DeepEqual(got, want) || !slices.Equal(replay.Curve(), live.Curve()) {
			t.Fatalf("the replay gave %+v, the live run %+v", got, want)
		}
	})
}

func TestTheCurveEqualsARecountAtEveryTick(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, config := drawNetwork(t), drawConfig(t)
		config.Loss = 0
		components := g.Components()
		for s := must(sim.New(g, config)); !s.Done(); s.Step() {
			want, agreeing := sim.Sample{Tick: s.Now()}, 0
			for _, members := range components {
				votes, lead := map[election.NodeID]int{}, 0
				for _, id := range members {
					if backs := s.Backs(id); backs != election.Nobody {
						votes[backs]++
						lead = max(lead, votes[backs])
					}
				}
				want.Candidates += len(votes)
				agreeing += lead
			}
			want.Consensus = float64(agreeing) / float64(g.Len())
			if curve := s.Curve(); curve[len(curve)-1] != want {
				t.Fatalf("got %+v, want %+v", curve[len(curve)-1], want)
			}
		}
	})
}

func TestDeliveriesKeepOrderAndTheirBounds(t *testing.T) {
	for loss, want := range map[float64][2]election.Tick{0: {1, 5}, 0.9: {1, 205}, 1: {201, 205}} {
		config := sim.DefaultConfig()
		config.Loss = loss
		s := must(sim.New(shapes.Clique(8), config))
		seen, due := [2]election.Tick{election.Never, 0}, int64(0)
		for ; !s.Done(); s.Step() {
			lastSent := map[[2]election.NodeID]election.Tick{}
			for d := range s.InFlight() {
				link := [2]election.NodeID{d.From, d.To}
				if d.Sent < lastSent[link] {
					t.Fatalf("loss %v: %+v was overtaken", loss, d)
				}
				lastSent[link] = d.Sent
				seen = [2]election.Tick{min(seen[0], d.Due-d.Sent), max(seen[1], d.Due-d.Sent)}
				if d.Due == s.Now()+1 {
					due++
				}
			}
		}
		if seen != want || s.Messages() != due {
			t.Errorf("loss %v: delays span %v, want %v; %d messages, want %d", loss, seen, want, s.Messages(), due)
		}
	}
}

func TestTheSeedChoosesTheDelays(t *testing.T) {
	config := sim.DefaultConfig()
	first := finish(must(sim.New(shapes.Ring(50), config)))
	config.Seed++
	if second := finish(must(sim.New(shapes.Ring(50), config))); reflect.DeepEqual(first, second) {
		t.Errorf("two seeds both gave %+v", first)
	}
}

func TestARunSkipsToADistantKill(t *testing.T) {
	config := sim.DefaultConfig()
	config.Kills = []sim.Kill{{Node: 0, At: sim.LatestTick}}
	o := finish(must(sim.New(shapes.Clique(5), config)))
	if o.LastChange <= sim.LatestTick || len(o.Components) != 1 || len(o.Components[0].Members) != 4 {
		t.Errorf("got %+v", o)
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := must(sim.New(shapes.Ring(50), sim.DefaultConfig()))
	err := s.Run(ctx, func(sim.Sample) { cancel() })
	if !errors.Is(err, context.Canceled) || s.Now() != 1 || s.Outcome().Settled {
		t.Errorf("stopped at tick %d with %v", s.Now(), err)
	}
}

func TestBadConfigsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*sim.Config){
		"loss of 1.5":                 func(c *sim.Config) { c.Loss = 1.5 },
		"loss of NaN":                 func(c *sim.Config) { c.Loss = math.NaN() },
		"tolerate -1":                 func(c *sim.Config) { c.Tolerate = -1 },
		"weight":                      func(c *sim.Config) { c.Weights = election.Weights{} },
		"no node number 5":            func(c *sim.Config) { c.Kills = []sim.Kill{{Node: 5}} },
		"tick -1":                     func(c *sim.Config) { c.Kills = []sim.Kill{{At: -1}} },
		`no link between "0" and "2"`: func(c *sim.Config) { c.Cuts = []sim.Cut{{A: 0, B: 2}} },
	} {
		config := sim.DefaultConfig()
		spoil(&config)
		if _, err := sim.New(shapes.Ring(5), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
