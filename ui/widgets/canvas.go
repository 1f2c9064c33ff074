package widgets

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
)

// Canvas shows a graph of any size in one raster, with pan and zoom. It draws
// only when it is refreshed or moved. Until the user pans or zooms, it keeps
// the scene fitted as the window changes size.
type Canvas struct {
	widget.BaseWidget

	// OnTapped is told of a click, and of Return as a click in the middle.
	OnTapped func(Spot)
	// OnHovered is told when the pointer comes onto a node, and with
	// [draw.None] when it leaves.
	OnHovered func(node int)
	// OnDragStarted may take over a drag that begins at a spot. If it is nil
	// or returns nil, the drag pans the view.
	OnDragStarted func(Spot) Drag
	// OnArrow may use an arrow key, given as a step of length 1. If it is nil
	// or returns false, the key pans the view.
	OnArrow func(step draw.Point) bool
	// OnTypedKey is told of keys that the canvas does not use itself.
	OnTypedKey func(*fyne.KeyEvent)

	scene   *draw.Scene
	view    draw.View
	fit     fit
	showAll *Button // offered while a fit leaves nodes out
	raster  *canvas.Raster
	pen     pen
	pointer pointer
	ring    ring
	sight   canvas.Circle // where Return clicks; shown with the ring
}

const sightSize = 16

// fit is what a canvas keeps in view as its size changes.
type fit uint8

const (
	fitMost fit = iota
	fitAll
	fitNothing // the user has panned or zoomed
)

// NewCanvas returns a canvas with an empty scene.
func NewCanvas() *Canvas {
	c := &Canvas{scene: &draw.Scene{}, view: draw.View{Zoom: 1}}
	c.showAll = PlainButton("", func() {
		c.keep(fitAll)
		c.Focus()
	})
	c.showAll.Hide()
	c.pointer.hovered = draw.None
	c.raster = canvas.NewRaster(c.frame)
	c.raster.ScaleMode = canvas.ImageScaleFastest // the frame already has the screen's pixels
	c.raster.SetMinSize(fyne.NewSize(160, 100))
	c.sight.Hidden, c.sight.StrokeWidth = true, 2
	c.sight.Resize(fyne.NewSquareSize(sightSize))
	c.ExtendBaseWidget(c)
	return c
}

// CreateRenderer implements [fyne.Widget].
func (c *Canvas) CreateRenderer() fyne.WidgetRenderer {
	overlay := container.NewWithoutLayout(&c.sight, c.showAll)
	return c.ring.around(widget.NewSimpleRenderer(container.NewStack(c.raster, overlay)))
}

// Scene returns what is shown. After changing it, call Refresh.
func (c *Canvas) Scene() *draw.Scene { return c.scene }

// SetScene shows another scene from the same viewpoint. Call Fit to see all of it.
func (c *Canvas) SetScene(s *draw.Scene) {
	if c.showAll.Visible() && s != c.scene {
		c.offerAll(c.view.Outside(s))
	}
	c.scene = s
	c.Refresh()
}

// View returns the part of the scene that is shown.
func (c *Canvas) View() draw.View { return c.view }

// Fitted reports whether the view is still the canvas's own choice.
func (c *Canvas) Fitted() bool { return c.fit == fitMost }

// Fit brings the scene into view, but for a few far nodes, which it offers to show.
func (c *Canvas) Fit() { c.keep(fitMost) }

func (c *Canvas) keep(f fit) {
	c.fit = f
	c.refit()
	c.Refresh()
}

func (c *Canvas) refit() {
	outside := 0
	switch c.fit {
	case fitMost:
		outside = c.view.FitMost(c.scene)
	case fitAll:
		c.view.Fit(c.scene)
	case fitNothing:
	}
	c.offerAll(outside)
}

func (c *Canvas) offerAll(outside int) {
	if outside > 0 {
		c.showAll.SetText(picture.Outside(outside) + ". Show all")
		c.showAll.Resize(c.showAll.MinSize())
		c.showAll.Move(fyne.NewSquareOffsetPos(theme.InnerPadding()))
	}
	SetVisible(c.showAll, outside > 0)
}

// Zoom magnifies the view about its middle; a factor below 1 zooms out.
func (c *Canvas) Zoom(factor float64) {
	c.view.ZoomAt(c.view.Size.Mul(0.5), factor)
	c.moved()
}

// Reveal pans to a node if it is out of sight.
func (c *Canvas) Reveal(node int) {
	if at := c.scene.Nodes[node].At; !(draw.Rect{Max: c.view.Size}).Contains(c.view.ToScreen(at)) {
		c.view.Centre = at
		c.moved()
	}
}

// CloseIn puts a node in the middle, near enough to read its label.
func (c *Canvas) CloseIn(node int) {
	const legible = 48 // the distance between neighbours on the screen
	c.view.Centre = c.scene.Nodes[node].At
	if gap := c.scene.Spacing * c.view.Zoom; gap > 0 {
		c.Zoom(max(1, legible/gap))
	}
	c.moved()
}

func (c *Canvas) moved() { c.keep(fitNothing) }

// Resize implements [fyne.CanvasObject].
func (c *Canvas) Resize(size fyne.Size) {
	if size == c.Size() {
		return
	}
	c.view.Size = draw.Point{X: float64(size.Width), Y: float64(size.Height)}
	c.refit()
	c.sight.Move(fyne.NewPos((size.Width-sightSize)/2, (size.Height-sightSize)/2))
	c.BaseWidget.Resize(size)
}

// Picture returns what is shown at twice the size, as an image of its own.
func (c *Canvas) Picture() image.Image {
	return new(pen).draw(c.scene, c.view, 2)
}

// frame is called by the raster, with its size in pixels.
func (c *Canvas) frame(width, height int) image.Image {
	return c.pen.fill(c.scene, c.view, width, height)
}

// pen draws scenes in the font and colours of the theme.
type pen struct {
	font     fyne.Resource
	renderer *draw.Renderer
	bare     bool // draw on the window's background, not on the canvas's
}

// fill draws exactly width by height pixels, so that the screen need not resample them.
func (p *pen) fill(scene *draw.Scene, view draw.View, width, height int) image.Image {
	if view.Size.X <= 0 || width <= 0 {
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	}
	scale := float64(width) / view.Size.X
	view.Size.Y = float64(height) / scale
	return p.draw(scene, view, scale)
}

func (p *pen) draw(scene *draw.Scene, view draw.View, scale float64) image.Image {
	if font := theme.TextFont(); font != p.font {
		renderer, err := draw.NewRendererWithBold(font.Content(), theme.TextBoldFont().Content())
		if err != nil {
			fyne.LogError("cannot draw the graph", err)
			return image.NewRGBA(image.Rect(0, 0, 1, 1))
		}
		p.font, p.renderer = font, renderer
	}
	style := canvasStyle(scale)
	if p.bare {
		style.Background = color.RGBAModel.Convert(theme.Color(theme.ColorNameBackground)).(color.RGBA)
	}
	return p.renderer.Draw(scene, view, style)
}

// canvasStyle is that of the theme.
func canvasStyle(scale float64) draw.Style {
	style := draw.Style{Palette: draw.Light(), Scale: scale, TextSize: 0.88 * float64(theme.TextSize())}
	if IsDark() {
		style.Palette = draw.Dark()
	}
	return style
}
