package network

import (
	"testing"
	"time"

	"github.com/trustbench/trustbench/assets"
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

func TestASlowSimulatorSlowsThePlaybackNotTheWindow(t *testing.T) {
	p, err := newPlayback(t.Context(), vote{graph: rooms(t), config: sim.DefaultConfig()}, 0)
	must(t, err)
	now := time.Unix(0, 0)
	p.play(time.Second, 8, func() time.Time { now = now.Add(time.Second); return now })
	if p.sim.Now() != 1 {
		t.Errorf("one slow frame reached tick %d", p.sim.Now())
	}
}
