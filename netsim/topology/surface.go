package topology

import (
	"errors"
	"math"
)

// Surface is what a network's positions lie on, and so how distances between them are measured.
type Surface uint8

const (
	// Plane has positions in units of the file's own.
	Plane Surface = iota
	// Globe has positions in degrees: X is the longitude, and Y the latitude turned over, since Y grows downwards.
	// A graph lies on it if most of its placed nodes are where their attributes say; see [Node.AtCoordinates].
	// Any format that keeps attributes therefore keeps the surface.
	Globe
)

// EarthRadius is the mean radius of the Earth in metres.
const EarthRadius = 6_371_008.8

const radiansPerDegree = math.Pi / 180

// MetresPerDegree is the length of a degree of latitude.
const MetresPerDegree = EarthRadius * radiansPerDegree

// Surface returns what g's positions lie on.
func (g *Graph) Surface() Surface { return g.surface }

// Distance returns how far apart two positions are: along the great circle and in metres on the [Globe],
// and in the positions' own units on the [Plane].
func (s Surface) Distance(p, q Point) float64 {
	if s == Plane {
		return math.Hypot(q.X-p.X, q.Y-p.Y)
	}
	haversine := func(degrees float64) float64 {
		sin := math.Sin(degrees * radiansPerDegree / 2)
		return sin * sin
	}
	h := haversine(q.Y-p.Y) + math.Cos(p.Y*radiansPerDegree)*math.Cos(q.Y*radiansPerDegree)*haversine(q.X-p.X)
	return 2 * EarthRadius * math.Asin(math.Sqrt(min(max(h, 0), 1)))
}

// Length gives a [Surface.Distance], or a sum of them, its unit.
func (s Surface) Length(distance float64) Length { return Length{Value: distance, Metres: s == Globe} }

// InDegrees reports whether l, on s, is a bare number that stands for degrees.
func (s Surface) InDegrees(l Length) bool { return s == Globe && l.Value > 0 && !l.Metres }

// ErrNoMetres refuses a length in metres for a network on the [Plane].
var ErrNoMetres = errors.New("the positions are not longitude and latitude, so give the length as a bare number")

// Check reports why l cannot be measured on s.
func (s Surface) Check(l Length) error {
	if l.Metres && s != Globe {
		return ErrNoMetres
	}
	return nil
}

func surfaceOf(nodes []Node) Surface {
	lead := 0
	for i := range nodes {
		n := &nodes[i]
		if !n.Placed {
			continue
		}
		if at, stated := n.Coordinates(); stated && at == n.Pos && at.OnGlobe() {
			lead++
		} else {
			lead--
		}
	}
	if lead > 0 {
		return Globe
	}
	return Plane
}

// OnGlobe reports whether p could be a position on the [Globe].
// It allows for files that count longitude from 0 to 360.
func (p Point) OnGlobe() bool { return math.Abs(p.X) <= 360 && math.Abs(p.Y) <= 90 }
