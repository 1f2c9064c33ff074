package topology

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Coordinates returns the position on the [Globe] that n's attributes state:
// longitude, lon, lng or long, and latitude or lat, in any letter case.
func (n Node) Coordinates() (at Point, stated bool) {
	lon, lat := n.coordinateAttrs()
	if lon < 0 || lat < 0 {
		return Point{}, false
	}
	x, hasX := n.Attrs[lon].Number()
	y, hasY := n.Attrs[lat].Number()
	if !hasX || !hasY {
		return Point{}, false
	}
	return Point{X: x, Y: 0 - y}, true
}

// AtCoordinates returns n placed on the [Globe], with attributes that say where.
// It rewrites those that n has, under the names that they have.
func (n Node) AtCoordinates(longitude, latitude float64) Node {
	n = n.At(Point{X: longitude, Y: 0 - latitude})
	if at, stated := n.Coordinates(); stated && at == n.Pos {
		return n
	}
	lon, lat := n.coordinateAttrs()
	n.Attrs = slices.Clone(n.Attrs)
	set := func(place int, name string, degrees float64) {
		if place < 0 {
			place, n.Attrs = len(n.Attrs), append(n.Attrs, Attr{Name: name})
		}
		n.Attrs[place].Value, n.Attrs[place].Kind = strconv.FormatFloat(degrees, 'g', -1, 64), Real
	}
	set(lon, "longitude", longitude)
	set(lat, "latitude", latitude)
	return n
}

// coordinateAttrs returns places in n.Attrs, or -1.
func (n Node) coordinateAttrs() (longitude, latitude int) {
	if len(n.Attrs) == 0 {
		return -1, -1
	}
	find := func(names ...string) int {
		for _, name := range names {
			if i := slices.IndexFunc(n.Attrs, func(a Attr) bool { return strings.EqualFold(a.Name, name) }); i >= 0 {
				return i
			}
		}
		return -1
	}
	return find("longitude", "lon", "lng", "long"), find("latitude", "lat")
}

// on returns n as it is kept on a surface: on the globe, its attributes follow its position.
func (n Node) on(s Surface) Node {
	if s == Globe && n.Placed {
		return n.AtCoordinates(n.Pos.X, 0-n.Pos.Y)
	}
	return n
}

// Number reads a's value as a finite number, with a decimal point or a decimal comma.
func (a Attr) Number() (float64, bool) {
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(a.Value), ",", ".", 1), 64)
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}
