package format

import (
	"bufio"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
)

func writeNodeLink(out *bufio.Writer, g *topology.Graph) error {
	put(out, "{\n  \"directed\": false,\n  \"multigraph\": false,\n  \"graph\": {")
	finishObject(out, g.Attrs())

	put(out, ",\n  \"nodes\": [")
	ids, rated, comma := make([]string, g.Len()), isRated(g), ""
	var as attrs
	for i := range ids {
		n := g.Node(int32(i))
		ids[i], as = quote(n.ID), flatten(as[:0], n, rated)
		put(out, comma, "\n    {\"id\": ", ids[i])
		finishObject(out, as, "id")
		comma = ","
	}

	put(out, "\n  ],\n  \"edges\": [")
	comma = ""
	for a, b := range g.AllLinks() {
		put(out, comma, "\n    {\"source\": ", ids[a], `, "target": `, ids[b])
		finishObject(out, g.LinkAttrs(a, b), "source", "target")
		comma = ","
	}
	put(out, "\n  ]\n}\n")
	return nil
}

// finishObject ends an object in which the members called written are already
// there. An attribute whose name is taken goes among the properties.
func finishObject(out *bufio.Writer, as attrs, written ...string) {
	if len(as) == 0 {
		put(out, "}")
		return
	}
	taken := map[string]bool{properties: true}
	comma := ""
	for _, name := range written {
		taken[name], comma = true, ", "
	}
	var clashing []string
	for _, a := range as {
		if taken[a.Name] {
			clashing = append(clashing, quote(a.Name)+": "+jsonValue(a))
			continue
		}
		put(out, comma, quote(a.Name), ": ", jsonValue(a))
		taken[a.Name], comma = true, ", "
	}
	if len(clashing) > 0 {
		put(out, comma, quote(properties), ": {", strings.Join(clashing, ", "), "}")
	}
	put(out, "}")
}

func jsonValue(a topology.Attr) string {
	switch a.Kind {
	case topology.Boolean, topology.JSON:
		return a.Value
	case topology.Integer, topology.Real:
		if json.Valid([]byte(a.Value)) {
			return a.Value
		}
		if v, finite := parseReal(a.Value); finite { // such as 007 or .5
			return formatReal(v)
		}
	}
	return quote(a.Value)
}

func quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }
