package sim_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// checkCentre holds an election with equal ratings. It sets the leader beside a plain search from every
// node, and the whole run's messages and ticks beside those of the vote alone.
func checkCentre(t *testing.T, g *topology.Graph) {
	s := must(sim.New(g, sim.DefaultConfig()))
	var voteMessages int64
	var voteTicks election.Tick
	s.Follow(func(d *sim.Delivery) {
		if kind := d.Kind(); kind != sim.KindBundle && kind != sim.KindHandOver && kind != sim.KindCall && kind != sim.KindRecords {
			voteMessages, voteTicks = voteMessages+1, d.Due
		}
	})
	o := finish(s)
	c, least := o.Components[0], math.Inf(1)
	for _, i := range c.Members {
		least = min(least, metrics.MeanHops(g, i))
	}
	hops := metrics.MeanHops(g, c.Leader) / least
	messages, ticks := float64(o.Messages)/float64(voteMessages), float64(o.Ticks)/float64(voteTicks)
	t.Logf("%.4f times the least hops, for %.2f times the messages and %.2f times the ticks", hops, messages, ticks)
	if hops > 1.013 || messages > 1.25 || ticks > 3.5 || c.Agreement != 1 {
		t.Fail()
	}
}

var largest = flag.Int("largest", 1000, "the size of the largest generated network whose centre is checked")

func TestTheLeaderIsAtTheCentreOfEachGeneratedKind(t *testing.T) {
	for _, kind := range generate.Kinds() {
		for _, nodes := range []int{20, 150, *largest} {
			t.Run(fmt.Sprint(kind, nodes), func(t *testing.T) {
				checkCentre(t, shapes.Generated(generate.Spec{Kind: kind, Nodes: nodes, Seed: 7}))
			})
		}
	}
}

func TestTheLeaderIsAtTheCentreOfRealNetworks(t *testing.T) {
	folder := testenv.Corpus(t, "topologies")
	for _, entry := range must(os.ReadDir(folder)) {
		name := entry.Name()
		if name == "SOURCES.md" || name == "expected.json" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			g := must(format.Read(name, bytes.NewReader(must(os.ReadFile(filepath.Join(folder, name))))))
			if g.Links() == 0 { // a table of positions
				g = must(g.WithRadius(topology.Length{Value: 8}))
			}
			checkCentre(t, g)
		})
	}
}

func TestThePhasesComeInOrder(t *testing.T) {
	for rules, want := range map[election.Rules][]sim.Phase{
		election.Paper:    {sim.Meeting, sim.WorkingOutRoles, sim.Voting},
		election.Hardened: {sim.Meeting, sim.WorkingOutRoles, sim.Claiming, sim.Voting, sim.Gathering, sim.HandingOver},
	} {
		config := sim.DefaultConfig()
		config.Rules = rules
		var got []sim.Phase
		for s := must(sim.New(shapes.Ring(30), config)); !s.Done(); s.Step() {
			got = append(got, s.Phase())
		}
		if got = slices.Compact(got); !slices.Equal(got, want) {
			t.Errorf("%v: got %v", rules, got)
		}
	}
}

func TestSkippingSilenceChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, config := drawNetwork(t), drawConfig(t)
		config.Rules, config.Loss, config.MaxHops = election.Hardened, 0, rapid.IntRange(0, 6).Draw(t, "hops")
		config.Attacks = []sim.Attack{{Kind: rapid.SampledFrom(attack.Kinds()).Draw(t, "attack")}}
		stepped := must(sim.New(g, config))
		for !stepped.Done() {
			stepped.Step()
		}
		if got, want := finish(must(sim.New(g, config))), stepped.Outcome(); !reflect.DeepEqual(got, want) {
			t.Fatalf("a run gave %+v, and single steps %+v", got, want)
		}
	})
}
