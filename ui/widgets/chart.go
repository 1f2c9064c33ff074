package widgets

import (
	"image"
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/scene"
)

// ChartInterval is the shortest pause between two drawings of a live chart.
const ChartInterval = 200 * time.Millisecond

// Chart shows a [chart.Chart] at whatever size it is given. It is drawn only
// when it is visible, and its data, size or theme has changed.
type Chart struct {
	widget.BaseWidget
	data chart.Chart
	set  time.Time

	renderer  *scene.Renderer
	drawn     image.Image // nil when data has changed
	drawnLook chart.Look
}

// NewChart returns a view of data.
func NewChart(data chart.Chart) *Chart {
	c := &Chart{data: data, renderer: NewRenderer()}
	c.ExtendBaseWidget(c)
	return c
}

// Set replaces the data, which the caller must not change afterwards.
func (c *Chart) Set(data chart.Chart) {
	c.data, c.drawn, c.set = data, nil, time.Now()
	c.Refresh()
}

// Due reports whether a live view should call Set again in this frame.
func (c *Chart) Due() bool { return time.Since(c.set) >= ChartInterval }

// Data returns what is shown.
func (c *Chart) Data() chart.Chart { return c.data }

// CreateRenderer implements [fyne.Widget].
func (c *Chart) CreateRenderer() fyne.WidgetRenderer {
	raster := canvas.NewRaster(c.draw)
	raster.ScaleMode = canvas.ImageScaleFastest
	raster.SetMinSize(fyne.NewSize(160, 110))
	return widget.NewSimpleRenderer(raster)
}

func (c *Chart) draw(width, height int) image.Image {
	const plainText, plainHeight = 13, 130
	// Large text would leave a low chart no room for its lines.
	zoom := min(theme.TextSize()/plainText, max(c.Size().Height/plainHeight, 0.85))
	look := chart.Look{
		Width: width, Height: height, Dark: IsDark(), Background: theme.Color(theme.ColorNameBackground),
		Scale: float64(max(width, 1)) / float64(max(c.Size().Width, 1)) * float64(zoom),
	}
	if c.drawn == nil || look != c.drawnLook {
		c.drawn, c.drawnLook = c.renderer.Image(c.data.Scene(look), look.Scale), look
	}
	return c.drawn
}

// NewRenderer returns a renderer that writes in the theme's fonts or, if they cannot be read, in its own.
func NewRenderer() *scene.Renderer {
	renderer, err := scene.NewRenderer(scene.Fonts{
		scene.Regular: theme.TextFont().Content(),
		scene.Bold:    theme.TextBoldFont().Content(),
		scene.Mono:    theme.TextMonospaceFont().Content(),
	})
	if err != nil {
		return new(scene.Renderer)
	}
	return renderer
}

// Palette returns the inks of the window's theme.
func Palette() scene.Palette { return canvasStyle(1).Palette }

// IsDark reports whether the window has a dark theme now.
func IsDark() bool {
	return color.GrayModel.Convert(theme.Color(theme.ColorNameBackground)).(color.Gray).Y < 128
}
