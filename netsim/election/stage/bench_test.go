package stage_test

import (
	"testing"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// BenchmarkFrame paints and draws frames that are spread evenly over an election of 100,000 nodes.
// Run it with -benchtime 200x, which reaches the end.
func BenchmarkFrame(b *testing.B) {
	g, err := generate.Spec{Kind: generate.Radio, Nodes: 100_000, Seed: 1}.Graph()
	if err != nil {
		b.Fatal(err)
	}
	ended, err := stage.Record(b.Context(), g, sim.DefaultConfig(), nil)
	if err != nil {
		b.Fatal(err)
	}
	replay, err := ended.At(b.Context(), 0)
	if err != nil {
		b.Fatal(err)
	}
	scene, view := picture.Sketch(g), draw.View{Size: draw.Point{X: 1280, Y: 720}}
	view.Fit(scene)
	renderer, err := draw.NewRenderer(nil)
	if err != nil {
		b.Fatal(err)
	}
	const frames = 200
	for b.Loop() {
		b.StopTimer()
		replay.Advance(replay.Timeline().Length()/frames, func() bool { return false })
		b.StartTimer()
		replay.Paint(scene, nil)
		renderer.Draw(scene, view, draw.Style{Palette: draw.Light(), Scale: 1, TextSize: 12})
	}
}
