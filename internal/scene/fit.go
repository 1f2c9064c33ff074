package scene

import "image/color"

// Fit returns the scene as large as it can be in the middle of a room, and where a rectangle of it then lies.
func (s Scene) Fit(room Point) (fitted Scene, place func(Rect) Rect) {
	by := min(room.X/s.Size.X, room.Y/s.Size.Y)
	z := zoom{by: by, origin: room.Sub(s.Size.Mul(by)).Mul(0.5)}
	return Scene{Size: room, Background: s.Background, Draw: func(c *Canvas) {
		within := *c
		within.device = zoomed{c.device, z}
		s.Draw(&within)
	}}, z.rect
}

type zoom struct {
	by     float64
	origin Point
}

func (z zoom) point(p Point) Point { return z.origin.Add(p.Mul(z.by)) }
func (z zoom) rect(r Rect) Rect    { return Rect{z.point(r.Min), z.point(r.Max)} }

func (z zoom) circle(c Circle) Circle { return Circle{z.point(c.Centre), c.Radius * z.by} }

func (z zoom) points(points []Point) []Point {
	moved := make([]Point, len(points))
	for i, p := range points {
		moved[i] = z.point(p)
	}
	return moved
}

func (z zoom) pen(p Pen) Pen {
	p.Width, p.Dash = p.Width*z.by, p.Dash*z.by
	return p
}

func (z zoom) shape(s Shape) Shape {
	switch s := s.(type) {
	case Box:
		return Box{z.rect(s.Rect), s.Radius * z.by}
	case Circle:
		return z.circle(s)
	case Arc:
		return Arc{z.circle(s.Circle), s.From, s.Sweep}
	case Polygon:
		return Polygon(z.points(s))
	default:
		return Polyline(z.points(s.(Polyline)))
	}
}

// zoomed is a device that draws on another through a zoom.
type zoomed struct {
	device
	zoom
}

func (z zoomed) fill(s Shape, colour color.RGBA, opacity float64) {
	z.device.fill(z.shape(s), colour, opacity)
}

func (z zoomed) stroke(s Shape, p Pen)  { z.device.stroke(z.shape(s), z.pen(p)) }
func (z zoomed) line(a, b Point, p Pen) { z.device.line(z.point(a), z.point(b), z.pen(p)) }

func (z zoomed) text(t Text, line *textLine) {
	t.At, t.Font.Size = z.point(t.At), t.Font.Size*z.by
	z.device.text(t, line)
}

func (z zoomed) stamp(s Symbol, radius float64) Stamp {
	return zoomedStamp{z.device.stamp(s, radius*z.by), z.zoom}
}

type zoomedStamp struct {
	Stamp
	zoom
}

func (z zoomedStamp) At(centre Point, colour color.RGBA) { z.Stamp.At(z.point(centre), colour) }
