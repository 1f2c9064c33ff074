package files

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// chainView shows a graph of versions under a title, and lets the user pick one or play through them.
type chainView struct {
	graph     chainGraph
	chosen    int // among the graph's versions
	title     *widget.Label
	canvas    *widgets.Canvas
	transport *frame.Transport
	player    *desk.Animation
	waited    time.Duration             // by the player, at the chosen version
	picked    func(provenance.Numbered) // told a zero one if there is none
	content   fyne.CanvasObject
}

func newChainView(d *desk.Desk, picked func(provenance.Numbered)) *chainView {
	v := &chainView{title: widgets.Heading(""), canvas: widgets.NewCanvas(), picked: picked}
	v.canvas.OnTapped = func(at widgets.Spot) {
		if at.Node != draw.None && at.Node < len(v.graph.versions) {
			v.player.Stop()
			v.pick(at.Node)
		}
	}
	v.canvas.OnArrow = v.step
	v.player = d.NewAnimation(100*time.Millisecond, v.play)
	v.transport = frame.NewTransport(d, frame.Controls{
		Toggle: v.toggle,
		Back:   func() { v.seek(min(v.chosen, v.graph.latest) - 1) },
		Step:   func() { v.seek(v.chosen + 1) },
		Skip:   func() { v.seek(v.graph.latest) },
		Seek:   func(to float64, _ bool) { v.seek(int(math.Round(to))) },
	})
	legend := container.NewHBox()
	for _, event := range []provenance.Event{provenance.Created, provenance.Edited, provenance.Renamed, provenance.Merged} {
		legend.Add(widgets.NewLegendKey(symbolOf(event)))
	}
	legend.Add(widgets.NewLegendKey(draw.Node{Marks: draw.Ring, Label: "other signer"}))
	v.content = widgets.Flush(v.title, v.canvas, container.NewHScroll(container.NewPadded(legend)))
	return v
}

// showHint says what would bring a graph here.
func (v *chainView) showHint(text string) {
	v.show("", chainGraph{scene: &draw.Scene{Hint: text}})
}

func (v *chainView) show(title string, graph chainGraph) {
	v.player.Stop()
	v.graph, v.chosen = graph, graph.latest
	v.title.SetText(view.Printable(title))
	v.canvas.SetScene(graph.scene)
	v.canvas.Fit()
	// A long chain shows its end with labels, rather than all of it without.
	const legibleStep = 80
	if shown := v.canvas.View(); shown.Size.X > 0 && len(graph.versions) > 1 && shown.Zoom < legibleStep {
		v.canvas.Zoom(legibleStep / shown.Zoom)
		v.canvas.Reveal(graph.latest)
	}
	if len(graph.versions) == 0 {
		v.picked(provenance.Numbered{})
		v.showPosition()
		return
	}
	v.pick(graph.latest)
}

// pickVersion picks a version if it is drawn.
func (v *chainView) pickVersion(version *provenance.Version) {
	if i, drawn := v.graph.index[version.Sum]; drawn {
		v.pick(i)
	}
}

// step lets Left and Right go through the versions: the object's own line, and
// beyond its end the other lines.
func (v *chainView) step(arrow draw.Point) bool {
	if arrow.X == 0 || len(v.graph.versions) == 0 {
		return false
	}
	v.player.Stop()
	v.pick(max(0, min(v.chosen+int(arrow.X), len(v.graph.versions)-1)))
	v.canvas.Reveal(v.chosen)
	return true
}

func (v *chainView) pick(i int) {
	v.chosen = i
	v.graph.highlight(i)
	v.canvas.Refresh()
	v.picked(v.graph.versions[i])
	v.showPosition()
}

// seek stops the playback at a version of the object's own line.
func (v *chainView) seek(i int) {
	v.player.Stop()
	v.goTo(i)
}

func (v *chainView) goTo(i int) {
	v.waited = 0
	v.pick(max(0, min(i, v.graph.latest)))
	v.canvas.Reveal(v.chosen)
}

// pause stops the playback where it is.
func (v *chainView) pause() {
	v.player.Stop()
	v.showPosition()
}

// toggle pauses, or plays on from the chosen version. From the latest it starts again.
func (v *chainView) toggle() {
	if v.player.Running() {
		v.pause()
		return
	}
	v.player.Start()
	if v.chosen >= v.graph.latest {
		v.chosen = 0
	}
	v.goTo(v.chosen)
}

// play shows each version for a second at the usual speed.
func (v *chainView) play(elapsed time.Duration) (more bool) {
	v.waited += elapsed
	if v.waited.Seconds()*v.transport.Speed() >= 1 {
		v.goTo(v.chosen + 1)
	}
	return v.chosen < v.graph.latest
}

func (v *chainView) showPosition() {
	last := v.graph.latest
	at := frame.Position{At: float64(min(v.chosen, last)), End: float64(last), Playing: v.player.Running() && v.chosen < last}
	switch {
	case len(v.graph.versions) == 0:
		at.WhyNot = "Select a recorded file to go through its versions."
	case v.chosen > last:
		at.Words = "another file's"
	default:
		at.Words = "version " + view.Figure(v.chosen+1) + " of " + view.Figure(last+1)
	}
	if len(v.graph.versions) > 0 && last == 0 {
		at.WhyNot = "It has only one version."
	}
	v.transport.Show(at)
}
