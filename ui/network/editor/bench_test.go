package editor_test

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/network"
	"github.com/trustbench/trustbench/ui/widgets"
)

// BenchmarkLargeEdits times what the window's goroutine does for one gesture in
// the whole tab, with the frame that shows it.
func BenchmarkLargeEdits(b *testing.B) {
	for _, nodes := range []int{10_000, 100_000} {
		g, err := generate.Spec{Kind: generate.Radio, Nodes: nodes, Seed: 1}.Graph()
		if err != nil {
			b.Fatal(err)
		}
		d := desktest.New(b)
		tab := network.New(d.Desk)
		tab.Editor.Close() // drafts are written beside the window's goroutine, not on it
		d.Window.SetContent(tab.Content())
		d.Window.Resize(fyne.NewSize(1280, 680))
		tab.Load(g, "", func() {})
		d.Settle()
		objects := test.LaidOutObjects(tab.Content())
		c := objects[slices.IndexFunc(objects,
			func(o fyne.CanvasObject) bool { _, is := o.(*widgets.Canvas); return is })].(*widgets.Canvas)
		raster := test.WidgetRenderer(c).Objects()[0].(*fyne.Container).Objects[0].(*canvas.Raster)
		run := func(name string, gesture func(turn int)) {
			b.Run(fmt.Sprint(name, "/", nodes), func(b *testing.B) {
				for turn := 0; b.Loop(); turn++ {
					gesture(turn)
					raster.Generator(int(c.Size().Width), int(c.Size().Height))
					b.StopTimer()
					d.Settle()
					b.StartTimer()
				}
			})
		}
		spot := func(node int) widgets.Spot {
			return widgets.Spot{At: c.Scene().Nodes[node].At, Node: node, Link: draw.None}
		}
		beside := func(node int) widgets.Spot {
			return widgets.Spot{At: spot(node).At.Add(draw.Point{X: 30}), Node: draw.None, Link: draw.None}
		}
		use := func(tool string) {
			test.Tap(objects[slices.IndexFunc(objects,
				func(o fyne.CanvasObject) bool { b, is := o.(*widgets.Button); return is && b.Text == tool })].(*widgets.Button))
		}

		drag := c.OnDragStarted(spot(0))
		run("drag", func(turn int) { drag(beside(turn), false) })
		run("move", func(turn int) { c.OnDragStarted(spot(turn))(beside(turn), true) })
		use("Node")
		run("add", func(turn int) { c.OnTapped(beside(turn)) })
		run("link", func(turn int) { c.OnDragStarted(spot(turn))(spot(nodes-1-turn), true) })
		tab.EditItems()[1].Action()
		run("view-all-selected", func(int) {})
		b.Run(fmt.Sprint("delete-all/", nodes), func(b *testing.B) {
			for b.Loop() {
				c.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDelete})
				b.StopTimer()
				d.Settle()
				tab.Undo()
				tab.EditItems()[1].Action()
				d.Settle()
				b.StartTimer()
			}
		})
		tab.Editor.Select()
		use("Move")
		radio := g.Edit()
		radio.SetAttrs([]topology.Attr{{Name: "radio_range", Value: fmt.Sprint(3 * c.Scene().Spacing), Kind: topology.Real}})
		for tab.Unsaved() {
			tab.Undo()
		}
		tab.Load(radio.Freeze(), "", func() {})
		d.Settle()
		drag = c.OnDragStarted(spot(0))
		run("radio-drag", func(turn int) { drag(beside(turn), false) })
		run("radio-move", func(turn int) { c.OnDragStarted(spot(turn))(beside(turn), true) })
		tab.Close()
	}
}
