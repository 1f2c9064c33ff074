package network

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/ui/widgets"
)

// legend is a row under a canvas that explains its shapes, marks and colours.
type legend struct {
	content fyne.CanvasObject
	row     *fyne.Container
	keys    []draw.Node
}

func newLegend() *legend {
	// The keys have margins of their own, and a vote on the sample needs eleven of them in a small window.
	l := &legend{row: container.New(layout.NewCustomPaddedHBoxLayout(-theme.Padding() / 2))}
	l.content = container.NewHScroll(l.row)
	return l
}

func (l *legend) show(keys []draw.Node) {
	if slices.Equal(keys, l.keys) {
		return
	}
	objects := make([]fyne.CanvasObject, len(keys))
	for i, key := range keys {
		if was := slices.Index(l.keys, key); was >= 0 {
			objects[i] = l.row.Objects[was]
		} else {
			objects[i] = widgets.NewLegendKey(key)
		}
	}
	l.keys, l.row.Objects = keys, objects
	l.content.Refresh()
}

// backingKeys explains the colours that living honest nodes have in the scenes, with grey last.
// backed names whom each colour stands for.
func backingKeys(backed map[draw.Colour]string, scenes ...*draw.Scene) (keys []draw.Node) {
	var used [draw.Red + 1]bool
	for _, scene := range scenes {
		for i := range scene.Nodes {
			if n := &scene.Nodes[i]; n.Marks&(draw.Alarm|draw.Cross) == 0 {
				used[n.Colour] = true
			}
		}
	}
	for i := range used {
		colour := draw.Colour((i + 1) % len(used))
		if name := backed[colour]; used[colour] && name != "" {
			// The row may be too long for the window, so it says "Backs" only where the word is needed.
			verb := view.When(len(keys) == 0 || colour == stage.Hostile, "Backs ")
			keys = append(keys, draw.Node{Colour: colour, Label: verb + name})
		}
	}
	return keys
}

// legendKeys explains the model's scene. In a vote the colours and the marks come first, since they are what changes.
func legendKeys(m *model) []draw.Node {
	signs := picture.LegendOf(m.scene).Keys
	if m.playback == nil {
		return signs
	}
	if first := slices.IndexFunc(signs, func(key draw.Node) bool { return key.Marks != 0 }); first >= 0 {
		signs = slices.Concat(signs[first:], signs[:first])
	}
	for i := range signs {
		if signs[i].Marks == draw.Ring && !m.playback.Strip().Over {
			signs[i].Label = "Officer, then leader"
		}
	}
	if m.look.colouring != nil {
		return signs
	}
	backed := map[draw.Colour]string{stage.Hostile: "the attacker", draw.Neutral: "others"}
	for _, key := range m.playback.Keys() {
		backed[key.Colour] = m.shortName(key.Candidate, inLegend)
	}
	colours := backingKeys(backed, m.scene)
	if len(colours) == 1 && colours[0].Colour == draw.Neutral && m.playback.Status().Phase < sim.Voting {
		return signs // grey says nothing yet
	}
	return append(colours, signs...)
}
