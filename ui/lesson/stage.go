package lesson

import (
	"image"
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A link joins two spots, by their names.
type link = [2]string

// A stage shows one moment of a film, as large as it fits. Refresh draws it anew.
type stage struct {
	widget.BaseWidget
	film     *film.Film // nil for an empty stage
	at       time.Duration
	title    string   // written on an empty stage
	focus    []string // stays lit
	hovered  string   // stays lit instead, while the pointer is on its name
	pointed  []string // gets a ring
	links    []link   // drawn over the film
	onTapped func()
	onLinked func(link) // nil unless a drag from spot to spot makes a link

	frame    film.Frame
	zoom     float64
	drag     *drag
	renderer *scene.Renderer
	raster   *canvas.Raster
}

type drag struct {
	from film.Spot
	to   scene.Point
}

func newStage() *stage {
	s := &stage{zoom: 1, renderer: widgets.NewRenderer()}
	s.raster = canvas.NewRaster(s.paint)
	s.raster.ScaleMode = canvas.ImageScaleFastest
	s.ExtendBaseWidget(s)
	return s
}

func (s *stage) look() film.Look {
	look := film.Look{Room: scene.Pt(film.Width, film.Height), Palette: widgets.Palette(), Focus: s.focus}
	if size := s.Size(); size.Width >= 1 && size.Height >= 1 {
		room := scene.Pt(float64(size.Width), float64(size.Height))
		s.zoom = min(room.X/film.Width, room.Y/film.Height)
		look.Room = room.Mul(1 / s.zoom)
	}
	if s.hovered != "" {
		look.Focus = []string{s.hovered}
	}
	return look
}

// spotsAt returns a frame of which only the spots are to be used.
func (s *stage) spotsAt(at time.Duration) film.Frame {
	if s.film == nil {
		return film.Frame{}
	}
	spots := slices.Clone(s.film.Frame(at, s.look()).Spots)
	s.Refresh() // a film may have drawn over the frame before
	return film.Frame{Spots: spots}
}

// Refresh implements [fyne.CanvasObject].
func (s *stage) Refresh() {
	look := s.look()
	if s.film != nil {
		s.frame = s.film.Frame(s.at, look)
	} else {
		title := func(c *scene.Canvas) {
			c.Write(scene.Text{
				String: s.title, At: look.Room.Mul(0.5), Align: scene.Centre, MaxWidth: 0.9 * look.Room.X,
				Font: scene.Font{Size: 34, Style: scene.Bold}, Colour: look.Palette.Faint,
			})
		}
		s.frame = film.Frame{Scene: scene.Scene{Size: look.Room, Background: look.Palette.Background, Draw: title}}
	}
	s.raster.Refresh()
}

// Resize implements [fyne.CanvasObject].
func (s *stage) Resize(size fyne.Size) {
	if size != s.Size() {
		s.BaseWidget.Resize(size)
		s.Refresh()
	}
}

func (s *stage) paint(width, height int) image.Image {
	whole := s.frame.Scene
	if beneath := whole.Draw; beneath != nil {
		whole.Draw = func(c *scene.Canvas) {
			beneath(c)
			s.drawOver(c, widgets.Palette())
		}
	}
	return widgets.Paint(s.renderer, whole, s.zoom, s.Size(), image.Pt(width, height))
}

func (s *stage) drawOver(c *scene.Canvas, palette scene.Palette) {
	for _, name := range s.pointed {
		if spot, drawn := s.frame.Spot(name); drawn {
			ring := scene.Box{Rect: spot.Box.Grown(1), Radius: 9}
			if size := spot.Box.Max.Sub(spot.Box.Min); math.Abs(size.X-size.Y) < 1 { // a node
				ring = scene.Box{Rect: spot.Box.Grown(5), Radius: size.X}
			}
			c.Stroke(ring, scene.Pen{Colour: palette.Ink(spot.Colour), Width: 2.5, Fade: 0.45})
		}
	}
	pen := scene.Pen{Colour: palette.Ink(scene.Green), Width: 3, Dash: 6}
	join := func(from, to scene.Rect) { // from edge to edge, so that the names stay legible
		a, b := from.Middle(), to.Middle()
		_, leaves := from.Clip(a, b)
		_, arrives := to.Clip(b, a)
		c.Line(a.Toward(b, leaves), b.Toward(a, arrives), pen)
	}
	for _, l := range s.links {
		from, fromDrawn := s.frame.Spot(l[0])
		if to, toDrawn := s.frame.Spot(l[1]); fromDrawn && toDrawn {
			join(from.Box, to.Box)
		}
	}
	if s.drag != nil {
		join(s.drag.from.Box, scene.Between(s.drag.to, s.drag.to).Grown(1))
	}
}

func (s *stage) spotUnder(p scene.Point) (film.Spot, bool) {
	i := slices.IndexFunc(s.frame.Spots, func(spot film.Spot) bool { return spot.Box.Grown(6).Contains(p) })
	if i < 0 {
		return film.Spot{}, false
	}
	return s.frame.Spots[i], true
}

// CreateRenderer implements [fyne.Widget].
func (s *stage) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

// Tapped implements [fyne.Tappable].
func (s *stage) Tapped(*fyne.PointEvent) { s.onTapped() }

// Dragged implements [fyne.Draggable].
func (s *stage) Dragged(event *fyne.DragEvent) {
	if s.onLinked == nil {
		return
	}
	if s.drag == nil {
		from, found := s.spotUnder(pointOf(event.Position.Subtract(event.Dragged)).Mul(1 / s.zoom))
		if !found {
			return
		}
		s.drag = &drag{from: from}
	}
	s.drag.to = pointOf(event.Position).Mul(1 / s.zoom)
	s.raster.Refresh()
}

// DragEnd implements [fyne.Draggable].
func (s *stage) DragEnd() {
	ended := s.drag
	if ended == nil {
		return
	}
	s.drag = nil
	if to, found := s.spotUnder(ended.to); found && s.onLinked != nil {
		s.onLinked(link{ended.from.Name, to.Name})
	}
	s.raster.Refresh()
}
