package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

// chainView shows the selected object's chain, and lets the user pick a version.
type chainView struct {
	graph   chainGraph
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
	legend := container.NewHBox()
	for _, event := range []provenance.Event{provenance.Created, provenance.Edited, provenance.Renamed, provenance.Merged} {
		legend.Add(widgets.NewLegendKey(symbolOf(event)))
	}
	v.content = container.NewBorder(container.NewBorder(nil, nil, nil, legend, v.title), nil, nil, nil, v.canvas)
	return v
}

// show draws o's chain and picks its latest version. o may be nil.
func (v *chainView) show(o *object) {
	if o == nil || o.version == nil {
		v.graph = chainGraph{scene: &draw.Scene{Hint: lang.L("Once a file is recorded, its chain of versions appears here.")}}
		v.title.SetText(lang.L("Chain"))
		v.canvas.SetScene(v.graph.scene)
		return
	}
	v.graph = newChainGraph(o)
	v.title.SetText(lang.L("Chain of") + " " + action.Printable(o.name()) + " (" + action.Count(v.graph.latest+1, "version") + ")")
	v.canvas.SetScene(v.graph.scene)
	v.canvas.Fit()
	// A long chain shows its end with labels, rather than all of it without.
	const legibleStep = 80
	if view := v.canvas.View(); view.Size.X > 0 && len(v.graph.versions) > 1 && view.Zoom < legibleStep {
		v.canvas.Zoom(legibleStep / view.Zoom)
		v.canvas.Reveal(v.graph.latest)
	}
	v.pick(v.graph.latest)
}

func (v *chainView) pick(i int) {
	v.graph.highlight(i)
	v.canvas.Refresh()
	v.picked(v.graph.versions[i])
}
