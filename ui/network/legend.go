package network

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/ui/widgets"
)

// legend is the strip under the canvas that explains its shapes and colours.
type legend struct {
	content fyne.CanvasObject
	row     *fyne.Container
	keys    []draw.Node
}

func newLegend() *legend {
	l := &legend{row: container.NewHBox()}
	l.content = container.NewHScroll(l.row)
	return l
}

func (l *legend) show(m *model) {
	keys := legendKeys(m)
	if slices.Equal(keys, l.keys) {
		return
	}
	objects := make([]fyne.CanvasObject, len(keys))
	for i, key := range keys {
		if i < len(l.keys) && key == l.keys[i] {
			objects[i] = l.row.Objects[i]
		} else {
			objects[i] = widgets.NewLegendKey(key)
		}
	}
	l.keys, l.row.Objects = keys, objects
	l.content.Refresh()
}

func legendKeys(m *model) []draw.Node {
	keys := []draw.Node{
		{Shape: shapeOf(election.Core), Label: lang.L("Core")},
		{Shape: shapeOf(election.Edge), Label: lang.L("Edge")},
		{Shape: shapeOf(election.Bridge), Label: lang.L("Bridge")},
		{Marks: draw.Ring, Label: lang.L("Leader")},
	}
	if m.playback == nil {
		return keys
	}
	if len(m.playback.config.Kills) > 0 {
		keys = append(keys, draw.Node{Marks: draw.Cross, Label: lang.L("Killed")})
	}
	if !m.playback.done() {
		keys = append(keys, draw.Node{Marks: draw.Pip, Label: lang.L("Collecting")})
	}
	var used [draw.Red + 1]bool
	for _, n := range m.scene.Nodes {
		used[n.Colour] = used[n.Colour] || n.Marks&draw.Cross == 0
	}
	// The keys read as one phrase, "Backs a, b, other or none", to fit on a line.
	phrase, rest := lang.L("Backs %.14s"), lang.L("nobody")
	add := func(colour draw.Colour, name string) {
		keys = append(keys, draw.Node{Colour: colour, Label: fmt.Sprintf(phrase, name)})
		phrase, rest = "%.14s", lang.L("other or none")
	}
	for i, candidate := range m.playback.colours {
		if used[draw.Series(i)] {
			add(draw.Series(i), action.Printable(m.graph().Node(candidate).Name()))
		}
	}
	if used[draw.Neutral] {
		add(draw.Neutral, rest)
	}
	return keys
}
