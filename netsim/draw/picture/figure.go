package picture

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"math"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
)

// Figure is a scene on white, under a title and beside its legends.
type Figure struct {
	Scene           *draw.Scene
	Title, Subtitle string
	Legends         []Legend
	// View is the part to show. The zero View is where most nodes are, at a size that suits their labels.
	View draw.View
	// ShowAll widens the zero View to the nodes that are far from the rest.
	ShowAll bool
	// ForPage keeps the zero View small enough for the legend to be read at the width of a page.
	ForPage bool
}

// The measures of a figure, in units.
const (
	margin      = 18
	textSize    = 12
	titleHeight = 62
	legendWidth = 200
	keyHeight   = 24
	keyRadius   = 6
	leastWidth  = 640 // with a title
)

// Stage returns the figure in the form that Trustbench's reports take from every lab.
func (f Figure) Stage() scene.Scene {
	view := f.view()
	var top, right float64
	if f.Title != "" {
		top = titleHeight
	}
	if len(f.Legends) > 0 {
		right = legendWidth
	}
	// The graph is drawn from the top of the page, and the title and legends on white over it.
	size, outside := view.Size.Add(scene.Pt(right, top)), view.Outside(f.Scene)
	page := draw.View{Size: view.Size.Add(scene.Pt(0, top)), Centre: view.Centre, Zoom: view.Zoom}
	page.Pan(scene.Pt(0, top/2))
	palette := draw.Light()
	stage := draw.Stage(f.Scene, page, draw.Style{Palette: palette, TextSize: textSize, EveryLink: true})
	graph := stage.Draw
	stage.Size = size
	stage.Draw = func(c *scene.Canvas) {
		graph(c)
		if right > 0 {
			c.Fill(scene.Box{Rect: draw.Between(scene.Pt(view.Size.X, 0), size)}, palette.Background)
			drawLegends(c, f.Legends, scene.Pt(view.Size.X+margin/2, top+margin), palette)
		}
		if top > 0 {
			f.drawTitle(c, size.X, palette)
		}
		if outside > 0 {
			drawNote(c, Outside(outside), size.Sub(scene.Pt(margin, margin)), palette)
		}
	}
	return stage
}

// Outside says that so many nodes are out of sight.
func Outside(nodes int) string {
	if nodes == 1 {
		return "1 node lies outside"
	}
	return fmt.Sprintf("%d nodes lie outside", nodes)
}

func (f Figure) drawTitle(c *scene.Canvas, width float64, palette draw.Palette) {
	c.Fill(scene.Box{Rect: draw.Rect{Max: scene.Pt(width, titleHeight)}}, palette.Background)
	c.Write(scene.Text{
		String: f.Title, At: scene.Pt(margin, 24), Font: scene.Font{Size: 17, Style: scene.Bold},
		Colour: palette.Text, MaxWidth: width - 2*margin,
	})
	c.Write(scene.Text{
		String: f.Subtitle, At: scene.Pt(margin, 46), Font: scene.Font{Size: textSize},
		Colour: palette.Faint, MaxWidth: width - 2*margin,
	})
}

func drawNote(c *scene.Canvas, note string, end draw.Point, palette draw.Palette) {
	font := scene.Font{Size: textSize}
	behind := draw.Between(end, end.Sub(scene.Pt(c.Width(note, font), 0))).Grown(font.LineHeight() / 2)
	c.Fill(scene.Box{Rect: behind}, palette.Background)
	c.Write(scene.Text{String: note, At: end, Align: scene.Right, Font: font, Colour: palette.Faint})
}

// Image returns the figure with two pixels to a unit.
func (f Figure) Image() image.Image { return new(scene.Renderer).Image(f.Stage(), 2) }

// WritePNG writes the [Figure.Image].
func (f Figure) WritePNG(w io.Writer) error { return png.Encode(w, f.Image()) }

// WriteSVG writes the figure as an svg element with no outside references.
func (f Figure) WriteSVG(w io.Writer) error { return new(scene.Renderer).WriteSVG(w, f.Stage()) }

// Outside counts the nodes that the figure does not show.
func (f Figure) Outside() int { return f.view().Outside(f.Scene) }

// view is the graph's part of the figure, which is no smaller than the title and the legends need.
func (f Figure) view() draw.View {
	view := f.View
	chosen := view.Size.X > 0 && view.Size.Y > 0
	bounds := f.Scene.Bulk()
	if f.ShowAll {
		bounds = f.Scene.Bounds()
	}
	if !chosen {
		view.Size = f.sizeFor(bounds)
	}
	if f.Title != "" {
		view.Size.X = max(view.Size.X, leastWidth)
	}
	view.Size.Y = max(view.Size.Y, legendsHeight(f.Legends)+2*margin)
	if !chosen {
		view.FitTo(f.Scene, bounds)
	}
	return view
}

// sizeFor gives a picture the proportions of what it shows, and room for the labels
// if the largest size allows.
func (f Figure) sizeFor(bounds draw.Rect) draw.Point {
	const gap, around, least = 60, 120, 240
	spacing, most := f.Scene.Spacing, 2000.0
	if f.ForPage {
		most = 900
	}
	extent := bounds.Max.Sub(bounds.Min)
	if spacing > 0 {
		extent = extent.Mul(min(gap/spacing, (most-around)/max(extent.X, extent.Y)))
	}
	side := func(length float64) float64 { return max(least, min(most, math.Floor(length)+around)) }
	return draw.Point{X: side(extent.X), Y: side(extent.Y)}
}
