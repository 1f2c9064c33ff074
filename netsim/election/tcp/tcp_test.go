package tcp_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/tcp"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func network(kind generate.Kind, nodes int) *topology.Graph {
	return must(generate.Spec{Kind: kind, Nodes: nodes, Seed: 1}.Graph())
}

// compare runs an election on both transports, and returns the outcome over TCP.
func compare(t *testing.T, g *topology.Graph, c sim.Config) election.Outcome {
	t.Helper()
	s := must(sim.New(g, c))
	if err := s.Run(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	e := must(tcp.Run(t.Context(), host{}, g, c, nil))
	got, want := e.Outcome(), s.Outcome()
	if !reflect.DeepEqual(got.Components, want.Components) || !got.Settled {
		t.Errorf("over TCP %+v,\nsimulated %+v", got, want)
	}
	if got, want := e.Curve()[len(e.Curve())-1], s.Curve()[len(s.Curve())-1]; got.Candidates != want.Candidates || got.Consensus != want.Consensus {
		t.Errorf("the curve ends at %+v, and simulated at %+v", got, want)
	}
	return got
}

func TestElectsTheSimulatorsLeader(t *testing.T) {
	for _, rules := range []election.Rules{election.Hardened, election.Paper, election.Unchecked} {
		for _, kind := range []generate.Kind{generate.Rooms, generate.Radio, generate.Ring, generate.Tree} {
			t.Run(fmt.Sprint(rules, "/", kind), func(t *testing.T) {
				t.Parallel()
				c := sim.DefaultConfig()
				c.Rules = rules
				if o := compare(t, network(kind, 16), c); len(o.Flags) > 0 || o.Components[0].Leader == election.Nobody {
					t.Errorf("got %+v", o)
				}
			})
		}
	}
}

func TestKillsAndCuts(t *testing.T) {
	g, c := network(generate.Grid, 9), sim.DefaultConfig()
	c.Kills = []sim.Kill{{Node: 4, At: 3}}
	c.Cuts = []sim.Cut{{A: 0, B: 1}, {A: 7, B: 8, At: sim.LatestTick}}
	if o := compare(t, g, c); len(o.Components) != 2 || len(o.Flags) > 0 || o.LastChange < sim.LatestTick {
		t.Errorf("got %+v", o)
	}
}

func TestHardenedRulesWithstandEachAttack(t *testing.T) {
	for _, kind := range attack.Kinds() {
		t.Run(kind.String(), func(t *testing.T) {
			t.Parallel()
			c := sim.DefaultConfig()
			c.Attacks = []sim.Attack{{Node: 0, Kind: kind}}
			o := must(tcp.Run(t.Context(), host{}, network(generate.Grid, 9), c, nil)).Outcome()
			if vote := o.Components[0]; vote.Verdict.Broken() || vote.Leader == election.Nobody || !o.Settled {
				t.Errorf("got %+v", o)
			}
			for _, f := range o.Flags {
				if f.Node != 0 {
					t.Errorf("an honest node was flagged: %+v", f)
				}
			}
		})
	}
}

func TestAttacksEndAsInTheSimulator(t *testing.T) {
	for _, test := range []struct {
		rules   election.Rules
		attacks []sim.Attack
		verdict election.Verdict
		flagged bool
	}{
		{election.Paper, []sim.Attack{{Node: 0, Kind: attack.Inflate}}, election.Stolen, false},
		{election.Paper, []sim.Attack{{Node: 0, Kind: attack.Phantom, At: 50_000}}, election.Stolen, false},
		{election.Hardened, []sim.Attack{{Node: 0, Kind: attack.Phantom, At: 50_000}}, election.Held, true},
		{election.Hardened, []sim.Attack{{Node: 4, Kind: attack.Late}}, election.Held, false},
		{election.Hardened, []sim.Attack{{Node: 4, Kind: attack.Crash}}, election.Swayed, true},
		{election.Hardened, []sim.Attack{{Node: 0, Kind: attack.Inflate}, {Node: 2, Kind: attack.Inflate}, {Node: 6, Kind: attack.Drop}, {Node: 8, Kind: attack.Drop}}, election.Stolen, true},
	} {
		t.Run(fmt.Sprint(test.rules, test.attacks), func(t *testing.T) {
			t.Parallel()
			c := sim.DefaultConfig()
			c.Rules, c.Attacks = test.rules, test.attacks
			if o := compare(t, network(generate.Grid, 9), c); o.Components[0].Verdict != test.verdict || test.flagged != (len(o.Flags) > 0) {
				t.Errorf("got %+v", o)
			}
		})
	}
}

func TestTheHandOverIsAttackedAsInTheSimulator(t *testing.T) {
	g, c := network(generate.Grid, 25), sim.DefaultConfig()
	officer := c.Winner(election.Profiles(g, c.Weights), g.Components()[0])
	for _, kind := range slices.DeleteFunc(attack.Kinds(), func(k attack.Kind) bool { return !k.OnHandOver() }) {
		t.Run(kind.String(), func(t *testing.T) {
			t.Parallel()
			c := c
			c.Attacks = []sim.Attack{{Node: officer, Kind: kind}}
			if !kind.AsOfficer() {
				c.Attacks[0].Node = g.Neighbours(officer)[0]
			}
			if o := compare(t, g, c); (len(o.Flags) == g.Len()-1) != (kind == attack.HandOverTwice) {
				t.Errorf("got %+v", o)
			}
		})
	}
}

func BenchmarkRooms(b *testing.B) {
	for _, nodes := range []int{100, 200} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			g := network(generate.Rooms, nodes)
			for b.Loop() {
				e := must(tcp.Run(context.Background(), host{}, g, sim.DefaultConfig(), nil))
				b.ReportMetric(float64(e.Elapsed().Milliseconds()), "elapsed-ms")
			}
		})
	}
}
