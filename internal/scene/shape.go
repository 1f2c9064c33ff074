package scene

import (
	"math"
	"slices"
)

// Shape is a [Box], [Circle], [Arc], [Polygon] or [Polyline].
type Shape interface {
	// outline returns the shape in pixels, with its curves cut into short, straight pieces.
	// A closed outline ends where it began. Both begin where SVG's do, so that dashes agree.
	outline(scale float64) []Point
}

// Box is a rectangle whose corners are rounded by Radius. With square corners, it is filled
// to the nearest whole pixels.
type Box struct {
	Rect
	Radius float64
}

// Circle is a disc when it is filled, and a ring when it is stroked.
type Circle struct {
	Centre Point
	Radius float64
}

// Arc is a part of a circle. From and Sweep are in turns, clockwise from the top, as on a clock.
type Arc struct {
	Circle
	From, Sweep float64
}

// Polygon is a closed figure with straight sides.
type Polygon []Point

// Polyline is an open run of straight lines.
type Polyline []Point

// cornerRadius is at most that which makes the shorter sides half circles.
func (b Box) cornerRadius() float64 {
	return max(0, min(b.Radius, (b.Max.X-b.Min.X)/2, (b.Max.Y-b.Min.Y)/2))
}

func (b Box) outline(scale float64) []Point {
	r := b.cornerRadius()
	in := b.Grown(-r)
	points := []Point{Point{in.Min.X, b.Min.Y}.Mul(scale)}
	for i, centre := range []Point{{in.Max.X, in.Min.Y}, in.Max, {in.Min.X, in.Max.Y}, in.Min} {
		points = append(points, Arc{Circle{centre, r}, float64(i) / 4, 0.25}.outline(scale)...)
	}
	points[len(points)-1] = points[0]
	return points
}

func (c Circle) outline(scale float64) []Point {
	points := Arc{c, 0.25, 1}.outline(scale)
	points[len(points)-1] = points[0]
	return points
}

func (a Arc) outline(scale float64) []Point {
	centre, start := a.Centre.Mul(scale), turned(Point{0, -a.Radius * scale}, 2*math.Pi*a.From)
	return appendArc(nil, centre, start, 2*math.Pi*Clamp(a.Sweep, -1, 1))
}

func (p Polygon) outline(scale float64) []Point {
	points := Polyline(p).outline(scale)
	return append(points, points[:min(1, len(points))]...)
}

func (p Polyline) outline(scale float64) []Point {
	points := make([]Point, len(p), len(p)+1)
	for i := range p {
		points[i] = p[i].Mul(scale)
	}
	return points
}

// turned returns p turned clockwise by an angle in radians.
func turned(p Point, angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos}
}

// appendArc appends the points that centre+spoke passes as the spoke turns clockwise, both ends included.
func appendArc(points []Point, centre, spoke Point, angle float64) []Point {
	const tolerance, mostSteps = 0.02, 1000 // how many pixels a piece may stray from the curve
	steps := 1
	if needed := math.Abs(angle) * math.Sqrt(spoke.Length()/(8*tolerance)); needed > 1 {
		steps = int(math.Ceil(min(needed, mostSteps)))
	}
	for i := range steps + 1 {
		points = append(points, centre.Add(turned(spoke, angle*float64(i)/float64(steps))))
	}
	return points
}

// widen returns the polygon that a pen covers along a path. It goes out along the left side and
// comes back along the other, so each end of the path is a turn of half a circle.
func widen(path []Point, width float64, roundEnds bool) (polygon []Point) {
	path = slices.CompactFunc(slices.Clone(path), func(a, b Point) bool { return a.Sub(b).Length() < 1e-6 })
	last := len(path) - 1
	if last < 1 {
		return nil
	}
	for i := last - 1; i > 0; i-- {
		path = append(path, path[i])
	}
	side := func(from, to Point) Point { return to.Sub(from).left().Mul(width / 2 / to.Sub(from).Length()) }
	for i, at := range path {
		in, out := side(path[(i+len(path)-1)%len(path)], at), side(at, path[(i+1)%len(path)])
		turn := math.Atan2(-in.left().Dot(out), in.Dot(out))
		switch end := i == 0 || i == last; {
		case end && roundEnds:
			polygon = appendArc(polygon, at, in, math.Pi)
		case !end && turn > 0:
			polygon = appendArc(polygon, at, in, turn)
		default: // a flat end, or the inside of a bend
			polygon = append(polygon, at.Add(in), at, at.Add(out))
		}
	}
	return polygon
}

// dashes cuts a path into pieces of one length, and returns every other piece.
func dashes(path []Point, length float64) (pieces [][]Point) {
	const mostPieces = 10_000
	var piece []Point
	drawn, left := true, length
	for i := 1; i < len(path); i++ {
		from, to := path[i-1], path[i]
		piece = append(piece, from)
		for to.Sub(from).Length() > left && len(pieces) < mostPieces {
			from = from.Toward(to, left/to.Sub(from).Length())
			if drawn {
				pieces = append(pieces, append(piece, from))
			}
			piece, drawn, left = []Point{from}, !drawn, length
		}
		left -= to.Sub(from).Length()
	}
	if drawn && len(piece) > 0 {
		pieces = append(pieces, append(piece, path[len(path)-1]))
	}
	return pieces
}

// crop returns the part of a polygon that lies in r, by the method of Sutherland and Hodgman.
func crop(polygon []Point, r Rect) []Point {
	if !slices.ContainsFunc(polygon, func(p Point) bool { return !r.Contains(p) }) {
		return polygon
	}
	for _, edge := range []struct{ at, inward Point }{
		{r.Min, Point{1, 0}}, {r.Min, Point{0, 1}}, {r.Max, Point{-1, 0}}, {r.Max, Point{0, -1}},
	} {
		var kept []Point
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			depthA, depthB := a.Sub(edge.at).Dot(edge.inward), b.Sub(edge.at).Dot(edge.inward)
			if depthA >= 0 {
				kept = append(kept, a)
			}
			if depthA*depthB < 0 {
				kept = append(kept, a.Toward(b, depthA/(depthA-depthB)))
			}
		}
		polygon = kept
	}
	return polygon
}
