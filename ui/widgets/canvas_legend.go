package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
)

// NewLegendKey returns one entry of a canvas's legend: a node drawn as the
// canvas draws it, and beside it the node's Label, which says what it means.
func NewLegendKey(sample draw.Node) fyne.CanvasObject {
	meaning := widget.NewLabel(view.Printable(sample.Label))
	meaning.SizeName = theme.SizeNameCaptionText
	sample.Label, sample.At = "", draw.Point{}
	overlap := theme.InnerPadding() // the swatch has a margin of its own
	if sample.Marks != 0 || sample.Size != 0 {
		overlap /= 3
	}
	// The spacing sets the node's size, to leave room for a ring.
	s := &swatch{scene: draw.Scene{Nodes: []draw.Node{sample}, Spacing: 22}}
	s.ExtendBaseWidget(s)
	return container.New(layout.NewCustomPaddedHBoxLayout(-overlap), container.NewCenter(s), meaning)
}

// swatch is a picture of one node on the window's own background.
type swatch struct {
	widget.BaseWidget
	scene draw.Scene
	pen   pen
}

func (s *swatch) CreateRenderer() fyne.WidgetRenderer {
	const side = 26
	s.pen.bare = true
	raster := canvas.NewRaster(func(width, height int) image.Image {
		return s.pen.fill(&s.scene, draw.View{Size: draw.Point{X: side, Y: side}, Zoom: 1}, width, height)
	})
	raster.SetMinSize(fyne.NewSquareSize(side))
	return widget.NewSimpleRenderer(raster)
}
