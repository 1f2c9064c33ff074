package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/internal/scene"
)

// Drawing shows a scene that is laid out for the room there is. It is enlarged in a large window,
// shrunk if it is too wide, and scrolls if it is too tall. Refresh asks for the scene anew.
type Drawing struct {
	widget.BaseWidget
	// These may be nil. A point is in the scene's units.
	OnTapped   func(at scene.Point)
	OnTypedKey func(fyne.KeyName) (used bool)
	OnFocused  func()
	// KeepWhole is for a scene whose parts are watched together. On a dense screen, where
	// smaller text is still sharp, it shrinks further before it scrolls.
	KeepWhole bool

	ideal scene.Point
	draw  func(room scene.Point, palette scene.Palette) scene.Scene
	shown scene.Scene
	zoom  float64

	renderer *scene.Renderer
	raster   *canvas.Raster
	pane     *container.Scroll
	ring     ring
}

// NewDrawing returns a drawing that is at its usual size in the ideal room.
func NewDrawing(ideal scene.Point, draw func(room scene.Point, palette scene.Palette) scene.Scene) *Drawing {
	d := &Drawing{ideal: ideal, draw: draw, zoom: 1, renderer: NewRenderer()}
	d.raster = canvas.NewRaster(d.paint)
	d.raster.ScaleMode = canvas.ImageScaleFastest
	d.pane = container.NewVScroll(d.raster)
	d.ExtendBaseWidget(d)
	return d
}

// SetIdeal changes the room in which the drawing is at its usual size, from the next Refresh.
func (d *Drawing) SetIdeal(ideal scene.Point) { d.ideal = ideal }

// arrange asks for the scene, and chooses the zoom.
func (d *Drawing) arrange() {
	const usualText, least, leastWhole, most = 14, 0.75, 0.55, 1.6
	room, unit := scene.Pt(float64(d.Size().Width), float64(d.Size().Height)), float64(theme.TextSize())/usualText
	if room.X <= 0 || room.Y <= 0 {
		return
	}
	d.zoom = scene.Clamp(min(room.X/d.ideal.X, room.Y/d.ideal.Y), least*unit, most*unit)
	d.shown = d.draw(room.Mul(1/d.zoom), Palette())
	d.zoom = min(d.zoom, room.X/d.shown.Size.X)
	switch whole := room.Y / d.shown.Size.Y; {
	case whole >= d.zoom:
	case whole >= least*unit:
		d.zoom = whole
	case d.KeepWhole && whole >= max(least/float64(screen().Scale()), leastWhole)*unit:
		d.zoom, d.shown = whole, d.draw(room.Mul(1/whole), Palette())
	}
	d.raster.SetMinSize(fyne.NewSize(0, float32(int(d.shown.Size.Y*d.zoom))))
	d.pane.Refresh()
}

func (d *Drawing) paint(width, height int) image.Image {
	return Paint(d.renderer, d.shown, d.zoom, d.Size(), image.Pt(width, height))
}

// Paint draws a scene at a zoom for a widget of that size. It fills exactly so many pixels,
// so that the screen need not resample them.
func Paint(r *scene.Renderer, s scene.Scene, zoom float64, size fyne.Size, pixels image.Point) image.Image {
	if s.Draw == nil || pixels.X <= 0 || pixels.Y <= 0 {
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	}
	scale := zoom * float64(pixels.X) / float64(max(size.Width, 1))
	s.Size = scene.Pt(float64(pixels.X), float64(pixels.Y)).Mul(1 / scale)
	return r.Image(s, scale)
}

// Picture returns all of the scene, on white and at twice the size.
func (d *Drawing) Picture() image.Image {
	room := scene.Pt(max(float64(d.Size().Width)/d.zoom, d.ideal.X), max(float64(d.Size().Height)/d.zoom, d.ideal.Y))
	return Render(d.draw(room, scene.Light()))
}

// Render draws a scene for export, at twice its size.
func Render(s scene.Scene) image.Image { return NewRenderer().Image(s, 2) }

// Resize implements [fyne.CanvasObject].
func (d *Drawing) Resize(size fyne.Size) {
	if size != d.Size() {
		d.BaseWidget.Resize(size)
		d.arrange()
	}
}

// CreateRenderer implements [fyne.Widget].
func (d *Drawing) CreateRenderer() fyne.WidgetRenderer {
	return d.ring.around(restyle(widget.NewSimpleRenderer(d.pane), func([]fyne.CanvasObject) { d.arrange() }))
}

// Tapped implements [fyne.Tappable].
func (d *Drawing) Tapped(event *fyne.PointEvent) {
	screen().Focus(d)
	d.ring.show(false) // which is for those who use the keys
	d.Refresh()
	if at := event.Position.Add(d.pane.Offset); d.OnTapped != nil {
		d.OnTapped(scene.Pt(float64(at.X), float64(at.Y)).Mul(1 / d.zoom))
	}
}

// FocusGained implements [fyne.Focusable].
func (d *Drawing) FocusGained() {
	d.ring.show(true)
	d.Refresh()
	if d.OnFocused != nil {
		d.OnFocused()
	}
}

// FocusLost implements [fyne.Focusable].
func (d *Drawing) FocusLost() {
	d.ring.show(false)
	d.Refresh()
}

// TypedRune implements [fyne.Focusable].
func (*Drawing) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (d *Drawing) TypedKey(key *fyne.KeyEvent) {
	if (d.OnTypedKey == nil || !d.OnTypedKey(key.Name)) && !ScrollByKey(d.pane, key.Name) {
		passOn(key)
	}
}

// ScrollByKey moves a pane up or down, and reports whether the key is one that does so.
func ScrollByKey(pane *container.Scroll, key fyne.KeyName) bool {
	line, page, all := 3*theme.TextSize(), pane.Size().Height, pane.Content.Size().Height
	step, scrolls := map[fyne.KeyName]float32{
		fyne.KeyUp: -line, fyne.KeyDown: line, fyne.KeyPageUp: -page, fyne.KeyPageDown: page,
		fyne.KeyHome: -all, fyne.KeyEnd: all,
	}[key]
	pane.ScrollToOffset(fyne.NewPos(0, max(0, min(pane.Offset.Y+step, all-page))))
	return scrolls
}
