package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
)

// Banner is a drawing as high as a row of buttons, in the colours of a [Canvas].
type Banner struct {
	widget.BaseWidget
	scene    func(size draw.Point, style draw.Style) scene.Scene
	renderer *scene.Renderer
}

// NewBanner returns a banner that asks for its scene whenever it is drawn.
func NewBanner(s func(size draw.Point, style draw.Style) scene.Scene) *Banner {
	b := &Banner{scene: s, renderer: NewRenderer()}
	b.ExtendBaseWidget(b)
	return b
}

// Set shows another scene.
func (b *Banner) Set(s func(size draw.Point, style draw.Style) scene.Scene) {
	b.scene = s
	b.Refresh()
}

// MinSize implements [fyne.CanvasObject].
func (*Banner) MinSize() fyne.Size { return fyne.NewSize(0, 2.3*theme.TextSize()) }

// CreateRenderer implements [fyne.Widget].
func (b *Banner) CreateRenderer() fyne.WidgetRenderer {
	raster := canvas.NewRaster(func(width, height int) image.Image {
		scale := float64(max(width, 1)) / float64(max(b.Size().Width, 1))
		size := draw.Point{X: float64(width), Y: float64(height)}.Mul(1 / scale)
		return b.renderer.Image(b.scene(size, canvasStyle(scale)), scale)
	})
	raster.ScaleMode = canvas.ImageScaleFastest
	return widget.NewSimpleRenderer(raster)
}
