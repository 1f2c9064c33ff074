package scene

import "math"

// Point is a place or a step. Y grows downwards.
type Point struct{ X, Y float64 }

// Pt is short for Point{X: x, Y: y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the step from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product of p and q.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Length returns how far p is from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.Dot(p)) }

// left returns p turned a quarter of a turn anticlockwise.
func (p Point) left() Point { return Point{p.Y, -p.X} }

// Toward returns the point that is a share t of the way from p to q.
func (p Point) Toward(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// DistanceTo returns how far p is from the segment ab.
func (p Point) DistanceTo(a, b Point) float64 {
	t := 0.0
	if ab := b.Sub(a); ab != (Point{}) {
		t = Clamp(p.Sub(a).Dot(ab)/ab.Dot(ab), 0, 1)
	}
	return p.Sub(a.Toward(b, t)).Length()
}

// Rect is an upright rectangle that includes its border.
type Rect struct{ Min, Max Point }

// Between returns the rectangle with a and b as opposite corners.
func Between(a, b Point) Rect {
	return Rect{Point{min(a.X, b.X), min(a.Y, b.Y)}, Point{max(a.X, b.X), max(a.Y, b.Y)}}
}

// Rt returns the rectangle with a corner at x and y, and a size.
func Rt(x, y, width, height float64) Rect { return Between(Pt(x, y), Pt(x+width, y+height)) }

// Middle returns the point at the middle of r.
func (r Rect) Middle() Point { return r.Min.Toward(r.Max, 0.5) }

// Grown returns r with a margin added on every side.
func (r Rect) Grown(margin float64) Rect {
	return Rect{r.Min.Sub(Point{margin, margin}), r.Max.Add(Point{margin, margin})}
}

// Contains reports whether p is in r.
func (r Rect) Contains(p Point) bool { return r.Sides(p) == 0 }

// Sides has a bit for each side of r that p lies beyond. A segment whose ends
// share a bit cannot touch r.
func (r Rect) Sides(p Point) (bits uint8) {
	if p.X < r.Min.X {
		bits |= 1
	}
	if p.X > r.Max.X {
		bits |= 2
	}
	if p.Y < r.Min.Y {
		bits |= 4
	}
	if p.Y > r.Max.Y {
		bits |= 8
	}
	return bits
}

// Clip returns the shares of the way from a to b at which that segment enters
// and leaves r, by the method of Liang and Barsky. It misses r if enter > leave.
func (r Rect) Clip(a, b Point) (enter, leave float64) {
	if r.Contains(a) && r.Contains(b) {
		return 0, 1
	}
	if r.Sides(a)&r.Sides(b) != 0 {
		return 1, 0
	}
	enter, leave = 0, 1
	narrow := func(from, step, low, high float64) {
		if step != 0 {
			s, t := (low-from)/step, (high-from)/step
			enter, leave = max(enter, min(s, t)), min(leave, max(s, t))
		}
	}
	narrow(a.X, b.X-a.X, r.Min.X, r.Max.X)
	narrow(a.Y, b.Y-a.Y, r.Min.Y, r.Max.Y)
	return enter, leave
}

// Clamp limits x to a range. It is written with comparisons because min and max are slow on floats.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
