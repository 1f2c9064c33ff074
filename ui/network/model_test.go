package network

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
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

// contents lists all that a graph holds, whatever its numbering.
func contents(g *topology.Graph) []string {
	var lines []string
	for i := range int32(g.Len()) {
		lines = append(lines, fmt.Sprint(g.Node(i)))
		for _, j := range g.Neighbours(i) {
			lines = append(lines, fmt.Sprint(g.Node(i).ID, "-", g.Node(j).ID, g.LinkAttrs(i, j)))
		}
	}
	slices.Sort(lines)
	return lines
}

func randomGesture(t *rapid.T, m *model) error {
	at := widgets.Spot{
		At:   draw.Point{X: float64(rapid.IntRange(0, 500).Draw(t, "x")), Y: 7},
		Node: rapid.IntRange(draw.None, len(m.scene.Nodes)-1).Draw(t, "node"),
		Link: rapid.IntRange(draw.None, len(m.scene.Links)-1).Draw(t, "link"),
	}
	with := tool(rapid.IntRange(int(moveTool), int(deleteTool)).Draw(t, "tool"))
	switch kind := rapid.IntRange(0, 2).Draw(t, "kind"); {
	case kind == 0 && with != deleteTool && len(m.scene.Nodes) > 0:
		from := rapid.IntRange(0, len(m.scene.Nodes)-1).Draw(t, "from")
		m.drag(with, from, at)
		return m.drop(with, from, at)
	case kind == 1:
		return m.alter("change trust", func(n *topology.Node) { n.Trust = at.At.X / 500 })
	default:
		return m.click(with, at)
	}
}

func TestAnyEditsAreUndoneAndRedoneExactly(t *testing.T) {
	network := rooms(t).Edit()
	must(t, network.AddNode(topology.NewNode("n19").At(topology.Point{})))
	must(t, network.AddLink("n19", "r1", topology.Attr{Name: "cable", Value: "fibre"}))
	start := network.Freeze()

	rapid.Check(t, func(t *rapid.T) {
		m := newModel(start, "", election.DefaultWeights())
		history := [][]string{contents(start)}
		for range rapid.IntRange(1, 15).Draw(t, "gestures") {
			must(t, randomGesture(t, m))
			history = append(history[:len(m.doc.done)], contents(m.graph()))
		}
		expect := func(step int) {
			if !slices.Equal(contents(m.graph()), history[step]) || m.doc.unsaved() != (step > 0) {
				t.Fatalf("the network differs at step %d, or unsaved is wrongly %v", step, m.doc.unsaved())
			}
			if len(m.scene.Nodes) != m.graph().Len() || len(m.scene.Links) != m.graph().Links() || len(m.profiles) != m.graph().Len() {
				t.Fatalf("the scene or the profiles are stale at step %d", step)
			}
		}
		for step := len(history) - 2; step >= 0; step-- {
			_, err := m.undo()
			must(t, err)
			expect(step)
		}
		for step := 1; step < len(history); step++ {
			_, err := m.redo()
			must(t, err)
			expect(step)
		}
	})
}

func TestTypingIsUndoneAtOnceButNotPastASave(t *testing.T) {
	m := newModel(rooms(t), "", election.DefaultWeights())
	m.choose(0, draw.None)
	for _, typed := range []string{"g", "ga", "gat", "gate"} {
		must(t, m.alter("change label", func(n *topology.Node) { n.Label = typed }))
		if typed == "ga" {
			m.doc.saved = m.graph()
		}
	}
	for _, want := range []string{"ga", rooms(t).Node(0).Label} {
		_, err := m.undo()
		must(t, err)
		if got := m.graph().Node(0).Label; got != want || m.doc.unsaved() != (want != "ga") {
			t.Errorf("after undo the label is %q, want %q; unsaved: %v", got, want, m.doc.unsaved())
		}
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	m := newModel(rooms(t), "", election.DefaultWeights())
	if err := m.drop(linkTool, 0, widgets.Spot{At: draw.Point{X: 1e300}, Node: draw.None}); err == nil {
		t.Fatal("a node was placed out of range")
	}
	if m.doc.unsaved() || len(m.doc.done) > 0 || len(m.scene.Guides) > 0 {
		t.Error("the refused edit left a trace")
	}
}

func watching(t *testing.T, config sim.Config) *model {
	m := newModel(rooms(t), "", config.Weights)
	p, err := newPlayback(t.Context(), vote{graph: m.graph(), config: config, winner: config.Winner(m.profiles, m.ranking)}, false)
	must(t, err)
	m.playback = p
	return m
}

func TestMessagesTravelAlongLinksUntilAllBackTheRingedWinner(t *testing.T) {
	m := watching(t, sim.DefaultConfig())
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
			if !m.graph().Linked(dot.From, dot.To) || dot.Along < 0 || dot.Along > 1 {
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
	p, now := watching(t, sim.DefaultConfig()).playback, time.Unix(0, 0)
	p.play(time.Second, 8, func() time.Time { now = now.Add(time.Second); return now })
	if p.sim.Now() != 1 || p.clock != 1 {
		t.Errorf("one slow frame reached tick %d, with the clock at %v", p.sim.Now(), p.clock)
	}
}

func TestAnElectionSurvivesAMoveButNotANewRating(t *testing.T) {
	m := watching(t, sim.DefaultConfig())
	must(t, m.drop(moveTool, 0, widgets.Spot{At: draw.Point{X: 5, Y: 5}}))
	if m.playback == nil || m.scene.Nodes[0].At != (draw.Point{X: 5, Y: 5}) {
		t.Fatal("the move ended the election, or was lost")
	}
	m.choose(0, draw.None)
	must(t, m.alter("change trust", func(n *topology.Node) { n.Trust = 0.123 }))
	if m.playback != nil || len(m.scene.Dots) > 0 {
		t.Error("the election outlived the rating that it rested on")
	}
}
