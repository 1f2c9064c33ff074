package network

import (
	"testing"
	"time"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

func must(t interface{ Fatal(...any) }, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func rooms(t *testing.T) *topology.Graph {
	g, err := assets.Sample("rooms")
	must(t, err)
	return g
}

func begun(t *testing.T, config sim.Config) *model {
	m := newModel(rooms(t), config.Settings)
	p, err := newPlayback(t.Context(), vote{graph: m.network, config: config, ticks: 120,
		winner: config.Winner(m.profiles, m.ranking)}, 0)
	must(t, err)
	m.playback = p
	return m
}

func TestMessagesTravelAlongLinksUntilAllBackTheRingedWinner(t *testing.T) {
	m := begun(t, sim.DefaultConfig())
	claims := 0
	for !m.playback.done() {
		m.paint()
		means := map[draw.Colour]election.NodeID{}
		for i, n := range m.scene.Nodes {
			if other, seen := means[n.Colour]; seen && n.Colour != draw.Neutral && other != m.backs(int32(i)) {
				t.Fatalf("at tick %d one colour stands for two candidates", m.playback.sim.Now())
			}
			means[n.Colour] = m.backs(int32(i))
		}
		for _, dot := range m.scene.Dots {
			if !m.network.Linked(dot.From, dot.To) || dot.Along < 0 || dot.Along > 1 {
				t.Fatalf("a message is off its link: %+v", dot)
			}
			if dot.Colour != draw.Neutral {
				claims++
			}
		}
		m.playback.play(33*time.Millisecond, 1, time.Now)
	}
	m.paint()
	winner := sim.DefaultConfig().Winner(m.profiles, m.ranking)
	for i, n := range m.scene.Nodes {
		if n.Colour != draw.Blue || (n.Marks == draw.Ring) != (int32(i) == winner) {
			t.Errorf("node %s ends with colour %d and marks %d", n.Label, n.Colour, n.Marks)
		}
	}
	if claims == 0 || len(m.scene.Dots) > 0 {
		t.Errorf("%d claims were seen, and %d messages are left", claims, len(m.scene.Dots))
	}
}

func TestASlowSimulatorSlowsThePlaybackNotTheWindow(t *testing.T) {
	p, now := begun(t, sim.DefaultConfig()).playback, time.Unix(0, 0)
	p.play(time.Second, 8, func() time.Time { now = now.Add(time.Second); return now })
	if p.sim.Now() != 1 || p.clock != 1 {
		t.Errorf("one slow frame reached tick %d, with the clock at %v", p.sim.Now(), p.clock)
	}
}
