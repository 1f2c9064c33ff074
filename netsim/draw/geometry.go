package draw

import "math"

// Point is a place in a scene or on the screen. Y grows downwards in both.
type Point struct{ X, Y float64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the step from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

func (p Point) dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }
func (p Point) squared() float64    { return p.dot(p) }
func (p Point) length() float64     { return math.Sqrt(p.squared()) }

// toward returns the point that is a share t of the way from p to q.
func (p Point) toward(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// distanceTo returns how far p is from the segment ab.
func (p Point) distanceTo(a, b Point) float64 {
	t := 0.0
	if ab := b.Sub(a); ab != (Point{}) {
		t = clamp(p.Sub(a).dot(ab)/ab.squared(), 0, 1)
	}
	return p.Sub(a.toward(b, t)).length()
}

// Rect is an upright rectangle that includes its border.
type Rect struct{ Min, Max Point }

// Between returns the rectangle with a and b as opposite corners.
func Between(a, b Point) Rect {
	return Rect{Point{min(a.X, b.X), min(a.Y, b.Y)}, Point{max(a.X, b.X), max(a.Y, b.Y)}}
}

// Contains reports whether p is in r.
func (r Rect) Contains(p Point) bool { return r.sides(p) == 0 }

// sides has a bit for each side of r that p lies beyond. A segment whose ends
// share a bit cannot touch r.
func (r Rect) sides(p Point) (bits uint8) {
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

// clip returns the shares of the way from a to b at which that segment enters
// and leaves r, by the method of Liang and Barsky. It misses r if enter > leave.
func (r Rect) clip(a, b Point) (enter, leave float64) {
	if r.Contains(a) && r.Contains(b) {
		return 0, 1
	}
	if r.sides(a)&r.sides(b) != 0 {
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

// clamp is written with comparisons because min and max are slow on floats.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
