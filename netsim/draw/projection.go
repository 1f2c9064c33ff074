package draw

import (
	"math"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Projection lays a network's positions out on a scene. The zero Projection leaves them as they are.
//
// The globe is drawn by Mercator's projection, as on the maps of the web: north is up, and a town
// keeps its shape at any latitude. A unit of the scene is then a degree of longitude.
type Projection struct {
	surface topology.Surface
	pacific bool // the map is cut at Greenwich, and not at the date line
}

const (
	radiansPerDegree = math.Pi / 180
	// lastLatitude is where the stretching stops, since it would put the poles at infinity.
	lastLatitude = 85
)

// ProjectionOf returns the projection that suits g.
func ProjectionOf(g *topology.Graph) Projection {
	atlantic, pacific := Projection{surface: g.Surface()}, Projection{surface: g.Surface(), pacific: true}
	if g.Surface() == topology.Globe && pacific.width(g) < atlantic.width(g)-1 {
		return pacific
	}
	return atlantic
}

// width is how many degrees of longitude the placed nodes span.
func (p Projection) width(g *topology.Graph) float64 {
	west, east := math.Inf(1), math.Inf(-1)
	for i := range int32(g.Len()) {
		if n := g.Node(i); n.Placed {
			x := p.eastward(n.Pos.X)
			west, east = min(west, x), max(east, x)
		}
	}
	return east - west
}

func (p Projection) eastward(longitude float64) float64 {
	switch {
	case p.pacific && longitude < 0:
		return longitude + 360
	case !p.pacific && longitude > 180:
		return longitude - 360
	}
	return longitude
}

// ToScene returns where a position is drawn.
func (p Projection) ToScene(at topology.Point) Point {
	if p.surface == topology.Plane {
		return Point(at)
	}
	within := max(-lastLatitude, min(lastLatitude, at.Y))
	return Point{X: p.eastward(at.X), Y: stretch(within) + at.Y - within}
}

// ToPosition is the inverse of [Projection.ToScene]. A place beyond a pole is taken for the pole.
func (p Projection) ToPosition(at Point) topology.Point {
	if p.surface == topology.Plane {
		return topology.Point(at)
	}
	within := max(-stretch(lastLatitude), min(stretch(lastLatitude), at.Y))
	y := math.Atan(math.Sinh(within*radiansPerDegree))/radiansPerDegree + at.Y - within
	round := func(degrees float64) float64 { return math.Round(degrees*1e7) / 1e7 } // to a centimetre
	return topology.Point{X: round(math.Remainder(at.X, 360)), Y: round(max(-90, min(90, y)))}
}

func stretch(latitude float64) float64 {
	return math.Asinh(math.Tan(latitude*radiansPerDegree)) / radiansPerDegree
}

// Unit returns how long a unit of the scene is around a place.
func (p Projection) Unit(at Point) topology.Length {
	if p.surface == topology.Plane {
		return topology.Length{Value: 1}
	}
	latitude := min(math.Abs(p.ToPosition(at).Y), lastLatitude)
	return p.surface.Length(topology.MetresPerDegree * math.Cos(latitude*radiansPerDegree))
}
