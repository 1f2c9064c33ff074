package format

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// geoReader makes nodes of GeoJSON's points, and links of its lines. A line joins the nodes that
// its properties name, or else each point that it passes through to the next.
type geoReader struct {
	builder   *topology.Builder
	projected bool // positions are in a plane's own units, not degrees
	ids       []string
	names     map[string]int // how many features have each as their name or id
	byName    aliases
	byPlace   map[geoPlace][]int32
}

// geoPlace is a position to six decimals. That is 10 cm, and as many as RFC 7946 advises.
type geoPlace struct{ x, y float64 }

func placeOf(at topology.Point) geoPlace {
	return geoPlace{math.Round(at.X*1e6) / 1e6, math.Round(at.Y*1e6) / 1e6}
}

func (p geoPlace) String() string { return fmt.Sprintf("(%v, %v)", p.x, p.y) }

func readGeoJSON(list jsonMember, crs gjson.Result, b *topology.Builder) (line int, err error) {
	if !list.value.IsArray() {
		return list.line, errors.New(`a FeatureCollection needs a list of "features"`)
	}
	r := geoReader{builder: b, names: map[string]int{}, byName: aliases{}, byPlace: map[geoPlace][]int32{}}
	var features []geoFeature
	addNodes := r.addEnds // unless there are points
	for _, value := range list.value.ForEach {
		f, err := parseFeature(value)
		if f.line = list.lineOf(value); err != nil {
			return f.line, err
		}
		if len(f.points) > 0 {
			addNodes = r.addPoints
			r.countNames(&f)
		}
		features = append(features, f)
	}
	r.projected = crs.IsObject() && !isGeographic(crs.Get("properties.name").Str)
	for _, step := range []func(*geoFeature) error{addNodes, r.addLinks} {
		for i := range features {
			if err := step(&features[i]); err != nil {
				return features[i].line, err
			}
		}
	}
	if len(r.ids) == 0 {
		return 0, errors.New("the GeoJSON has neither points nor lines")
	}
	return 0, nil
}

// isGeographic reports whether a "crs", which GeoJSON had before RFC 7946, is one of longitude and latitude.
// The EPSG numbers those from 4000 to 4999.
func isGeographic(name string) bool {
	return regexp.MustCompile(`(CRS\d\d|:4\d\d\d)$`).MatchString(name)
}

func (r *geoReader) countNames(f *geoFeature) {
	id, name := f.nodeID(), f.property("name", "label")
	r.names[id]++
	if name != id {
		r.names[name]++
	}
}

// addPoints adds a node for each point. One with no id is known by its name, if no other has that.
func (r *geoReader) addPoints(f *geoFeature) error {
	name := f.property("name", "label")
	for k, at := range f.points {
		id := f.nodeID()
		if id == "" && r.names[name] == 1 {
			id = name
		}
		if id != "" && len(f.points) > 1 {
			id += "." + strconv.Itoa(k+1)
		}
		as := slices.DeleteFunc(slices.Clone(f.properties), func(a topology.Attr) bool {
			return strings.EqualFold(a.Name, "id") && a.Value == id
		})
		if err := r.addNode(id, as, at); err != nil {
			return err
		}
	}
	return nil
}

// addEnds serves a file with no points, in which the nodes are where lines end.
func (r *geoReader) addEnds(f *geoFeature) error {
	ids, _, named := f.namedEnds()
	for k, line := range f.lines {
		for side, at := range []topology.Point{line[0], line[len(line)-1]} {
			known := len(r.byPlace[placeOf(at)]) > 0
			if named { // only the two ends of the whole are nodes
				_, known = r.builder.Index(ids[side])
				known = known || k != side*(len(f.lines)-1)
			}
			if known {
				continue
			}
			if err := r.addNode(ids[side], nil, at); err != nil {
				return err
			}
		}
	}
	return nil
}

// addNode numbers a node that has no id.
func (r *geoReader) addNode(id string, as attrs, at topology.Point) error {
	for count := len(r.ids) + 1; id == ""; count++ {
		free := "n" + strconv.Itoa(count)
		if _, taken := r.builder.Index(free); !taken && r.names[free] == 0 {
			id = free
		}
	}
	n, err := describe(id, as)
	switch {
	case err != nil:
		return err
	case r.projected:
		n = n.At(topology.Point{X: at.X, Y: 0 - at.Y})
	case at.OnGlobe():
		n = n.AtCoordinates(at.X, at.Y)
	default:
		return fmt.Errorf("%v is not a longitude and a latitude, in that order", placeOf(at))
	}
	i, err := r.builder.AddNode(n)
	r.ids, r.byPlace[placeOf(at)] = append(r.ids, id), append(r.byPlace[placeOf(at)], i)
	r.byName.add(n.Label, i)
	return err
}

func (r *geoReader) addLinks(f *geoFeature) error {
	ends, others, named := f.namedEnds()
	if f.hasOther || len(f.points)+len(f.lines) == 0 && !named {
		r.builder.Cleanup.PassedOver |= feature.OtherShapes
	}
	if len(f.lines) == 0 && (f.hasOther || len(f.points) > 0) {
		return nil
	}
	source, hasSource := r.nodeCalled(ends[0])
	target, hasTarget := r.nodeCalled(ends[1])
	switch {
	case hasSource && hasTarget:
		if len(f.lines) > 1 || len(f.lines) == 1 && len(f.lines[0]) > 2 {
			r.builder.Cleanup.PassedOver |= feature.Routes
		}
		return r.builder.AddLink(source, target, others...)
	case hasSource || hasTarget || named && len(f.lines) == 0:
		dropLink(r.builder, ends[0], ends[1])
		return nil
	}
	for _, line := range f.lines {
		if err := r.follow(line, f.properties); err != nil {
			return err
		}
	}
	return nil
}

func (r *geoReader) nodeCalled(name string) (int32, bool) {
	if i, known := r.builder.Index(name); known {
		return i, true
	}
	i, known := r.byName[name]
	return i, known && i >= 0 && name != ""
}

// follow links each node on a line to the next. A stretch that ends at no node is dropped.
func (r *geoReader) follow(line []topology.Point, as attrs) error {
	line = slices.CompactFunc(line, func(p, q topology.Point) bool { return placeOf(p) == placeOf(q) })
	from, fromName := int32(-1), ""
	for k, at := range line {
		to, toName := int32(-1), placeOf(at).String()
		switch here := r.byPlace[placeOf(at)]; {
		case len(here) > 1:
			return fmt.Errorf("a line meets both %q and %q at %s; name its ends in the properties source and target",
				r.ids[here[0]], r.ids[here[1]], toName)
		case len(here) == 1:
			to, toName = here[0], r.ids[here[0]]
		case k > 0 && k < len(line)-1:
			r.builder.Cleanup.PassedOver |= feature.Routes
			continue
		}
		if from >= 0 && to >= 0 {
			if err := r.builder.AddLink(from, to, as...); err != nil {
				return err
			}
		} else if k > 0 || len(line) == 1 {
			dropLink(r.builder, cmp.Or(fromName, toName), toName)
		}
		from, fromName = to, toName
	}
	return nil
}
