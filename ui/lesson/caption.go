package lesson

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/ui/widgets"
)

// leastSize is that of the smallest letters in a caption. A text that does not fit in them scrolls.
const leastSize = 14

// A text is what a caption says, and the stage that it speaks of.
type text struct {
	paragraphs []paragraph
	stage      film.Frame
}

// A caption writes a text in the largest letters that fit, up to a size. A name on the stage is a coloured chip.
type caption struct {
	widget.BaseWidget
	onPoint func(name string) // the pointer has come to a chip, or with "" has left it

	text    text
	largest float64
	page    page

	renderer *scene.Renderer
	raster   *canvas.Raster
	length   *fyne.Container // as high as the page, with the verdicts' marks on it
	pane     *container.Scroll
}

func newCaption(onPoint func(string)) *caption {
	c := &caption{onPoint: onPoint, largest: leastSize, renderer: widgets.NewRenderer()}
	c.raster = canvas.NewRaster(c.paint)
	c.raster.ScaleMode = canvas.ImageScaleFastest
	c.length = container.New(markLayout{c})
	c.pane = container.NewVScroll(c.length)
	c.pane.OnScrolled = func(fyne.Position) { c.raster.Refresh() }
	c.ExtendBaseWidget(c)
	return c
}

func (c *caption) set(t text) {
	c.text = t
	c.pane.ScrollToTop()
	c.arrange()
}

// fit breaks a text into lines, in letters that get smaller until it fits the room.
func (c *caption) fit(t text, room fyne.Size) page {
	w := wrapper{measure: c.renderer.Width, stage: t.stage, width: max(float64(room.Width), 100)}
	for size := c.largest; ; size = max(leastSize, 0.9*size) {
		if p := w.wrap(t.paragraphs, size); p.height <= float64(room.Height)+1 || size <= leastSize {
			return p
		}
	}
}

func (c *caption) arrange() {
	c.page = c.fit(c.text, c.Size())
	c.length.Objects = nil
	for _, mark := range c.page.marks {
		c.length.Objects = append(c.length.Objects, widget.NewIcon(widgets.VerdictMark(mark.verdict)))
	}
	c.length.Refresh()
	c.pane.Refresh()
	c.raster.Refresh()
}

// paint draws only what is in sight, however long the text is.
func (c *caption) paint(width, height int) image.Image {
	top := float64(c.pane.Offset.Y)
	tint := color.RGBAModel.Convert(theme.Color(theme.ColorNameHeaderBackground)).(color.RGBA)
	return widgets.Paint(c.renderer, scene.Scene{Background: tint, Draw: func(canvas *scene.Canvas) {
		c.page.draw(canvas, widgets.Palette(), top, top+float64(c.Size().Height))
	}}, 1, c.Size(), image.Pt(width, height))
}

// Resize implements [fyne.CanvasObject].
func (c *caption) Resize(size fyne.Size) {
	if size != c.Size() {
		c.BaseWidget.Resize(size)
		c.arrange()
	}
}

// CreateRenderer implements [fyne.Widget].
func (c *caption) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(c.raster, c.pane))
}

// MouseIn implements [desktop.Hoverable].
func (c *caption) MouseIn(event *desktop.MouseEvent) { c.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (c *caption) MouseMoved(event *desktop.MouseEvent) {
	name := ""
	for _, piece := range c.page.pieces {
		if piece.spot != nil && piece.box.Contains(pointOf(event.Position.Add(c.pane.Offset))) {
			name = piece.spot.Name
		}
	}
	c.onPoint(name)
}

// MouseOut implements [desktop.Hoverable].
func (c *caption) MouseOut() { c.onPoint("") }

func pointOf(p fyne.Position) scene.Point { return scene.Pt(float64(p.X), float64(p.Y)) }

// markLayout is as high as a caption's page, and puts each verdict's mark at its place.
type markLayout struct{ *caption }

func (l markLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, float32(l.page.height)-1)
}

func (l markLayout) Layout(icons []fyne.CanvasObject, _ fyne.Size) {
	for i, icon := range icons {
		box := l.page.marks[i].box
		icon.Move(fyne.NewPos(float32(box.Min.X), float32(box.Min.Y)))
		icon.Resize(fyne.NewSquareSize(float32(box.Max.X - box.Min.X)))
	}
}
