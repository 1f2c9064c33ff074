package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
)

// geoFeature is a feature of GeoJSON (RFC 7946), with its geometry taken apart.
type geoFeature struct {
	line       int
	id         string // empty if it has none
	properties attrs
	points     []topology.Point // as written: X is the longitude and Y the latitude
	lines      [][]topology.Point
	hasOther   bool // shape, such as a polygon
}

func parseFeature(value gjson.Result) (geoFeature, error) {
	var f geoFeature
	if value.Get("type").Str != "Feature" {
		return f, errors.New(`a member of "features" is no Feature`)
	}
	if id := value.Get("id"); id.Exists() {
		f.id = idOf(id)
	}
	if given := value.Get(properties); given.IsObject() {
		f.properties = members(given, nil, nil)
	}
	// A GIS gives each feature every column of its table, with null for no value.
	f.properties = slices.DeleteFunc(f.properties, func(a topology.Attr) bool {
		return a.Kind == topology.JSON && a.Value == "null"
	})
	return f, f.addGeometry(value.Get("geometry"))
}

func (f *geoFeature) addGeometry(geometry gjson.Result) error {
	coordinates := geometry.Get("coordinates")
	switch kind := geometry.Get("type").Str; {
	case kind == "GeometryCollection":
		return eachOf(geometry.Get("geometries"), f.addGeometry)
	case kind == "" || coordinates.IsArray() && !coordinates.Get("0").Exists(): // null or empty
		return nil
	case kind == "Point":
		return f.addPoint(coordinates)
	case kind == "MultiPoint":
		return eachOf(coordinates, f.addPoint)
	case kind == "LineString":
		return f.addLine(coordinates)
	case kind == "MultiLineString":
		return eachOf(coordinates, f.addLine)
	case kind == "Polygon" || kind == "MultiPolygon":
		f.hasOther = true
		return nil
	default:
		return fmt.Errorf("%.40q is no geometry of GeoJSON", kind)
	}
}

func eachOf(list gjson.Result, visit func(gjson.Result) error) error {
	if !list.IsArray() {
		return errors.New("a geometry lacks its list of coordinates")
	}
	for _, value := range list.ForEach {
		if err := visit(value); err != nil {
			return err
		}
	}
	return nil
}

func (f *geoFeature) addPoint(position gjson.Result) error {
	at, err := parsePosition(position)
	f.points = append(f.points, at)
	return err
}

func (f *geoFeature) addLine(positions gjson.Result) error {
	var line []topology.Point
	err := eachOf(positions, func(position gjson.Result) error {
		at, err := parsePosition(position)
		line = append(line, at)
		return err
	})
	if err == nil && len(line) < 2 {
		err = errors.New("a line needs two positions")
	}
	f.lines = append(f.lines, line)
	return err
}

func parsePosition(position gjson.Result) (topology.Point, error) {
	if numbers := position.Array(); len(numbers) >= 2 {
		x, hasX := parseReal(numbers[0].String())
		if y, hasY := parseReal(numbers[1].String()); hasX && hasY {
			return topology.Point{X: x, Y: y}, nil
		}
	}
	written := strings.Join(strings.Fields(position.Raw), "")
	return topology.Point{}, fmt.Errorf("%.40q is no position, which is [longitude, latitude]", written)
}

// property returns the first of the named properties that f has, or "".
func (f *geoFeature) property(names ...string) string {
	if i := f.properties.find(names...); i >= 0 {
		return f.properties[i].Value
	}
	return ""
}

// nodeID prefers a property, since many programs give each feature a mere count as its id.
func (f *geoFeature) nodeID() string { return cmp.Or(f.property("id", "node_id"), f.id) }

// namedEnds returns the nodes that f's properties say that it joins, and its other properties.
func (f *geoFeature) namedEnds() (ends [2]string, others attrs, named bool) {
	for _, pair := range [][2]string{{"source", "target"}, {"from", "to"}} {
		if f.property(pair[0]) != "" && f.property(pair[1]) != "" {
			others = slices.Clone(f.properties)
			return [2]string{others.take(pair[0]).Value, others.take(pair[1]).Value}, others, true
		}
	}
	return ends, f.properties, false
}
