package picture

import (
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
)

// Legend explains some of a scene's signs. Each key is a node whose Label says what its look means.
type Legend struct {
	Title string
	Keys  []draw.Node
}

// LegendOf explains the roles, and those marks and kinds of link that the scenes use.
func LegendOf(scenes ...*draw.Scene) Legend {
	var marks draw.Mark
	for _, s := range scenes {
		for i := range s.Nodes {
			marks |= s.Nodes[i].Marks
		}
	}
	keys := []draw.Node{
		{Shape: ShapeOf(election.Core), Label: "Core"},
		{Shape: ShapeOf(election.Edge), Label: "Edge"},
		{Shape: ShapeOf(election.Bridge), Label: "Bridge"},
	}
	for _, key := range []draw.Node{
		{Marks: draw.Alarm, Colour: draw.Red, Label: "Attacker"},
		{Marks: draw.Corners, Label: "Cut vertex"},
		{Marks: draw.Tinted, Label: "Stranded"},
		{Marks: draw.Dashes, Label: "No position"},
		{Marks: draw.Ring, Label: "Leader"},
		{Marks: draw.Warning, Label: "Flagged"},
		{Marks: draw.Cross, Label: "Killed"},
	} {
		if marks&key.Marks != 0 {
			keys = append(keys, key)
		}
	}
	return Legend{Keys: append(keys, linkKeys(scenes)...)}
}

// linkKeys explains what [ShowCutLinks] and [ShowLinks] have drawn.
func linkKeys(scenes []*draw.Scene) (keys []draw.Node) {
	var critical, proposed bool
	for _, s := range scenes {
		critical = critical || slices.ContainsFunc(s.Links, func(l draw.Link) bool { return l.Colour == Lost })
		proposed = proposed || slices.ContainsFunc(s.Routes, func(l draw.Link) bool { return l.Dashed && !l.Directed })
	}
	if critical {
		keys = append(keys, draw.Node{Shape: draw.Line, Colour: Lost, Label: "Critical link"})
	}
	if proposed {
		keys = append(keys, draw.Node{Shape: draw.DashedLine, Colour: draw.Blue, Label: "Link to add"})
	}
	return keys
}

func legendsHeight(legends []Legend) (height float64) {
	for _, l := range legends {
		height += keyHeight * (float64(len(l.Keys)) + 1.5)
	}
	return height
}

// drawLegends writes one under another, from a top left corner.
func drawLegends(c *scene.Canvas, legends []Legend, at draw.Point, palette draw.Palette) {
	const swatch = 32
	write := func(text string, indent float64, style scene.FontStyle) {
		c.Write(scene.Text{
			String: text, At: at.Add(scene.Pt(indent, 0)), Font: scene.Font{Size: textSize, Style: style},
			Colour: palette.Text, MaxWidth: legendWidth - margin - indent,
		})
		at.Y += keyHeight
	}
	for _, l := range legends {
		if l.Title != "" {
			write(l.Title, 0, scene.Bold)
		}
		for _, key := range l.Keys {
			draw.Sample(c, key, at.Add(scene.Pt(swatch/2-3, 0)), keyRadius, palette)
			write(key.Label, swatch, scene.Regular)
		}
		at.Y += keyHeight / 2
	}
}
