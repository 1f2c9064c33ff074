package format

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// jsonReader reads the object that a JSON file is. Its "type" may come last, so only then is the format known.
// Lists of nodes and links, which are the same in several formats and may be long, are read as they come.
type jsonReader struct {
	*jsonStream
	graph              nodeLinks
	hasNodes, hasLinks bool
	others             []jsonMember
}

// jsonMember is a member of the outermost object.
type jsonMember struct {
	name  string
	value gjson.Result
	// line is that of the place counted in value.
	line, counted int
}

// lineOf returns the line of a value inside m. It counts from the place that it was last asked about.
func (m *jsonMember) lineOf(inner gjson.Result) int {
	place := min(inner.Index, len(m.value.Raw))
	if place < m.counted {
		m.line -= strings.Count(m.value.Raw[place:m.counted], "\n")
	} else {
		m.line += strings.Count(m.value.Raw[m.counted:place], "\n")
	}
	m.counted = place
	return m.line
}

func readJSON(text io.Reader, b *topology.Builder) (int, error) {
	r := jsonReader{jsonStream: newJSONStream(text), graph: newNodeLinks(b)}
	err := r.each('{', unreadJSON("JSON that is not an object"), r.member)
	if err == nil {
		err = r.end()
	}
	if err != nil {
		return r.line, err
	}
	kind := r.other("type").value.Str
	switch {
	case kind == "FeatureCollection" && !r.hasNodes:
		r.keepOthers("type", "features", "crs", "bbox")
		return readGeoJSON(r.other("features"), r.other("crs").value, b)
	case kind == "NetworkCollection" && !r.hasNodes:
		r.keepOthers("type", "collection")
		return readCollection(r.other("collection"), &r.graph)
	case !r.hasNodes || !r.hasLinks:
		return 0, r.refusal(kind)
	}
	r.keepOthers()
	r.graph.live = r.graph.live || kind == "NetworkGraph"
	r.graph.directed = r.other("directed").value.Bool()
	return r.graph.finish()
}

func (r *jsonReader) member() error {
	token, err := r.token()
	if err != nil {
		return err
	}
	name := token.String()
	switch strings.ToLower(name) {
	case "nodes":
		r.hasNodes = true
		return r.list(name, r.graph.node)
	case "links", "edges":
		r.hasLinks = true
		if name != "edges" {
			r.graph.builder.Cleanup.Recast |= feature.Dialect
		}
		return r.list(name, func(link gjson.Result) error { return r.graph.link(link, r.line, r.hasNodes) })
	}
	value, err := r.value()
	r.others = append(r.others, jsonMember{name: name, value: value, line: r.line})
	return err
}

func (r *jsonReader) list(name string, add func(gjson.Result) error) error {
	return r.each('[', unreadJSON(fmt.Sprintf("JSON whose %q is not a list", name)), func() error {
		value, err := r.value()
		if err != nil {
			return err
		}
		return add(value)
	})
}

// other returns a member that is not a list of nodes or links. A missing one is empty.
func (r *jsonReader) other(name string) jsonMember {
	if i := slices.IndexFunc(r.others, func(m jsonMember) bool { return m.name == name }); i >= 0 {
		return r.others[i]
	}
	return jsonMember{}
}

// keepOthers makes attributes of the network of the members that are no part of its structure.
func (r *jsonReader) keepOthers(structural ...string) {
	b := r.graph.builder
	if len(structural) > 0 {
		b.Cleanup.Recast |= feature.Dialect
	}
	for _, m := range r.others {
		switch {
		case m.name == "directed", m.name == "multigraph", slices.Contains(structural, m.name):
		case m.name == "graph" && m.value.IsObject():
			b.AddAttrs(members(m.value, nil, nil)...)
		default:
			b.Cleanup.Recast |= feature.Dialect
			b.AddAttrs(jsonAttr(m.name, m.value))
		}
	}
}

// refusal names the format of a file that lacks nodes or links, where that can be told.
func (r *jsonReader) refusal(kind string) error {
	switch kind {
	case "NetworkRoutes", "DeviceConfiguration", "DeviceMonitoring":
		return &UnreadError{Format: "NetJSON's " + kind, Instead: "export a NetworkGraph"}
	case "Topology":
		return &UnreadError{Format: "TopoJSON", Instead: "convert it to GeoJSON"}
	case "Feature", "GeometryCollection",
		"Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon":
		return &UnreadError{Format: "GeoJSON's lone " + kind, Instead: "put it in a FeatureCollection"}
	}
	switch {
	case r.other("elements").value.Exists():
		return &UnreadError{Format: "Cytoscape's JSON", Instead: "export GraphML"}
	case r.other("batadv").value.Exists():
		return &UnreadError{Format: "Freifunk's graph.json", Instead: "open meshviewer.json"}
	case r.hasNodes:
		return unreadJSON(`JSON with no list of "links" or "edges"`)
	}
	return unreadJSON(`JSON with no list of "nodes"`)
}

func unreadJSON(format string) error {
	return &UnreadError{Format: format, Instead: "use node-link JSON, NetJSON, meshviewer.json or GeoJSON"}
}
