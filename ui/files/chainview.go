package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

// chainView shows a graph of versions under a title, and lets the user pick one.
type chainView struct {
	graph   chainGraph
	chosen  int // among the graph's versions
	title   *widget.Label
	canvas  *widgets.Canvas
	picked  func(provenance.Numbered)
	content fyne.CanvasObject
}

func newChainView(picked func(provenance.Numbered)) *chainView {
	v := &chainView{title: widgets.Heading(""), canvas: widgets.NewCanvas(), picked: picked}
	v.canvas.OnTapped = func(at widgets.Spot) {
		if at.Node != draw.None && at.Node < len(v.graph.versions) {
			v.pick(at.Node)
		}
	}
	v.canvas.OnArrow = v.step
	legend := container.NewHBox()
	for _, event := range []provenance.Event{provenance.Created, provenance.Edited, provenance.Renamed, provenance.Merged} {
		legend.Add(widgets.NewLegendKey(symbolOf(event)))
	}
	legend.Add(widgets.NewLegendKey(draw.Node{Marks: draw.Ring, Label: "other signer"}))
	v.content = container.NewBorder(container.NewBorder(nil, nil, nil, legend, v.title), nil, nil, nil, v.canvas)
	return v
}

// showHint says what would bring a graph here.
func (v *chainView) showHint(text string) {
	v.show("", chainGraph{scene: &draw.Scene{Hint: text}})
}

func (v *chainView) show(title string, graph chainGraph) {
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
	v.pick(max(0, min(v.chosen+int(arrow.X), len(v.graph.versions)-1)))
	v.canvas.Reveal(v.chosen)
	return true
}

func (v *chainView) pick(i int) {
	v.chosen = i
	v.graph.highlight(i)
	v.canvas.Refresh()
	v.picked(v.graph.versions[i])
}
