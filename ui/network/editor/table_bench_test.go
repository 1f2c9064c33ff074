package editor

import (
	"strconv"
	"testing"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/topology"
)

// BenchmarkLargeMap times what the window's goroutine does for a map of 100,000 nodes with attributes.
func BenchmarkLargeMap(b *testing.B) {
	const side = 317
	var built topology.Builder
	for i := range int32(side * side) {
		n := topology.NewNode(strconv.Itoa(int(i))).AtCoordinates(10+float64(i%side)/1000, 50+float64(i/side)/1000)
		n.Attrs = append(n.Attrs, topology.Attr{Name: "model", Value: "m" + strconv.Itoa(int(i%7))})
		_, err := built.AddNode(n)
		must(b, err)
		must(b, built.AddLink(i, max(0, i-1), topology.Attr{Name: "kind", Value: "wifi"}))
		must(b, built.AddLink(i, max(i%side, i-side)))
	}
	g, s := built.Graph(), newUser(b)
	s.adoptNow(g, "")
	table := NewTable(s.Editor)
	for _, job := range []struct {
		name string
		do   func()
	}{
		{"project", func() { picture.Sketch(g) }},
		{"fit", func() { (&draw.View{Size: draw.Point{X: 900, Y: 500}}).FitMost(s.canvas.Scene()) }},
		{"list-nodes", func() { table.kinds.OnChosen(0) }},
		{"list-links", func() { table.kinds.OnChosen(1) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			for b.Loop() {
				job.do()
			}
		})
	}
}
