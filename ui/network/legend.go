package network

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/ui/widgets"
)

// legend is the row under a canvas that explains its shapes, marks and colours.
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

// signs is what some scenes use, so that a legend explains no more than that.
type signs struct {
	marks     draw.Mark
	colours   [draw.Red + 1]bool // of living honest nodes
	attackers bool
}

func (s *signs) add(scene *draw.Scene) {
	for i := range scene.Nodes {
		n := &scene.Nodes[i]
		s.marks |= n.Marks
		if n.Marks&draw.Alarm != 0 {
			s.attackers = true
		} else if n.Marks&draw.Cross == 0 {
			s.colours[n.Colour] = true
		}
	}
}

// keys explains the signs. backed names what each colour stands for.
func (s *signs) keys(backed map[draw.Colour]string) []draw.Node {
	keys := []draw.Node{
		{Shape: picture.ShapeOf(election.Core), Label: "Core"},
		{Shape: picture.ShapeOf(election.Edge), Label: "Edge"},
		{Shape: picture.ShapeOf(election.Bridge), Label: "Bridge"},
	}
	if s.attackers {
		keys = append(keys, draw.Node{Marks: draw.Alarm, Colour: stage.Hostile, Label: "Attacker"})
	}
	for _, key := range []draw.Node{
		{Marks: draw.Corners, Label: "Cut vertex"},
		{Marks: draw.Dashes, Label: "No position"},
		{Marks: draw.Ring, Label: "Leader"},
		{Marks: draw.Warning, Label: "Flagged"},
		{Marks: draw.Cross, Label: "Killed"},
	} {
		if s.marks&key.Marks != 0 {
			keys = append(keys, key)
		}
	}
	for i := range s.colours {
		colour := draw.Colour((i + 1) % len(s.colours)) // grey comes last
		if name := backed[colour]; s.colours[colour] && name != "" {
			keys = append(keys, draw.Node{Colour: colour, Label: "Backs " + name})
		}
	}
	return keys
}

func legendKeys(m *model) []draw.Node {
	var used signs
	used.add(m.scene)
	if m.playback == nil {
		return used.keys(nil)
	}
	backed := map[draw.Colour]string{stage.Hostile: "the attacker", draw.Neutral: "other or none"}
	for _, key := range m.playback.Keys() {
		backed[key.Colour] = m.shortName(key.Candidate, inLegend)
	}
	return used.keys(backed)
}
