package network

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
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
	l := &legend{row: container.NewHBox()}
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

// signs is some scenes that share a legend, which explains no more than they use.
type signs []*draw.Scene

func (s *signs) add(scene *draw.Scene) { *s = append(*s, scene) }

// keys explains the signs. backed names what each colour stands for.
func (s *signs) keys(backed map[draw.Colour]string) []draw.Node {
	var used [draw.Red + 1]bool // by living honest nodes
	for _, scene := range *s {
		for i := range scene.Nodes {
			if n := &scene.Nodes[i]; n.Marks&(draw.Alarm|draw.Cross) == 0 {
				used[n.Colour] = true
			}
		}
	}
	keys := picture.LegendOf(*s...).Keys
	for i := range used {
		colour := draw.Colour((i + 1) % len(used)) // grey comes last
		if name := backed[colour]; used[colour] && name != "" {
			keys = append(keys, draw.Node{Colour: colour, Label: "Backs " + name})
		}
	}
	return keys
}

func legendKeys(m *model) []draw.Node {
	var used signs
	used.add(m.scene)
	if m.playback == nil || m.look.colouring != nil {
		return used.keys(nil)
	}
	backed := map[draw.Colour]string{stage.Hostile: "the attacker", draw.Neutral: "others"}
	for _, key := range m.playback.Keys() {
		backed[key.Colour] = m.shortName(key.Candidate, inLegend)
	}
	// The colours come first and are brief, since they are what changes, and the row may be too long for the window.
	var colours, others []draw.Node
	for _, key := range used.keys(backed) {
		isColour := key.Marks == 0 && (key.Colour != draw.Neutral || len(colours) > 0) // grey is the last of them
		switch {
		case isColour && len(colours) > 0 && key.Colour != stage.Hostile:
			key.Label = backed[key.Colour]
		case key.Marks == draw.Ring && !m.playback.Strip().Over:
			key.Label = "Officer, then leader"
		}
		if isColour {
			colours = append(colours, key)
		} else {
			others = append(others, key)
		}
	}
	return append(colours, others...)
}
