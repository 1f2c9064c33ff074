package format

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// properties is where NetJSON keeps the attributes of a node or a link.
const properties = "properties"

// nodeLinkReader reads the JSON of NetworkX, D3 and NetJSON: an object with a
// list of nodes and a list of links.
type nodeLinkReader struct {
	*jsonStream
	builder            *topology.Builder
	nodes, links       int
	hasNodes, hasLinks bool
	directed           bool
	// A number at the end of a link is an id if some ids are numbers or all are
	// digits. Otherwise it is a place in the list of nodes, as D3 has it.
	numberIDs, wordIDs bool
	byName             map[string]int32 // nodes that have no id; -1 where two share a name
	early              []earlyLink
}

// earlyLink is a link that came before the nodes.
type earlyLink struct {
	raw  string
	line int
}

func readNodeLink(text io.Reader, b *topology.Builder) (int, error) {
	r := nodeLinkReader{jsonStream: newJSONStream(text), builder: b, byName: map[string]int32{}}
	err := r.each('{', `not node-link JSON, which is an object with "nodes", and "links" or "edges"`, r.member)
	if err == nil {
		err = r.end()
	}
	switch {
	case err != nil:
		return r.line, err
	case !r.hasNodes:
		return 0, errors.New(`not node-link JSON: there is no list of "nodes"`)
	case !r.hasLinks:
		return 0, errors.New(`not node-link JSON: there is no list of "links" or "edges"`)
	}
	for _, l := range r.early {
		if err := r.addLink(gjson.Parse(l.raw)); err != nil {
			return l.line, err
		}
	}
	if r.numberIDs {
		b.Cleanup.Recast |= feature.Dialect
	}
	if r.directed {
		b.Cleanup.Directed += r.links
	}
	return 0, nil
}

func (r *nodeLinkReader) member() error {
	token, err := r.token()
	if err != nil {
		return err
	}
	name := token.String()
	switch strings.ToLower(name) {
	case "nodes":
		r.hasNodes = true
		return r.each('[', `"nodes" must be a list`, r.node)
	case "links", "edges":
		r.hasLinks = true
		if name != "edges" {
			r.builder.Cleanup.Recast |= feature.Dialect
		}
		return r.each('[', fmt.Sprintf("%q must be a list", name), r.link)
	}
	value, err := r.value()
	switch {
	case err != nil:
		return err
	case name == "directed":
		r.directed = value.Bool()
	case name == "multigraph":
	case name == "graph" && value.IsObject():
		r.builder.AddAttrs(members(value, nil, nil)...)
	default:
		r.builder.Cleanup.Recast |= feature.Dialect
		r.builder.AddAttrs(jsonAttr(name, value))
	}
	return nil
}

// members returns the members of an object as attributes, with its properties
// among them. The members called names go to found instead.
func members(object gjson.Result, names []string, found []gjson.Result) attrs {
	var as attrs
	object.ForEach(func(name, value gjson.Result) bool {
		for i := range names {
			// Another letter case will do, unless the exact name is there too.
			if name.Str == names[i] || strings.EqualFold(name.Str, names[i]) && !object.Get(names[i]).Exists() {
				found[i] = value
				return true
			}
		}
		if name.Str != properties || !value.IsObject() {
			as = append(as, jsonAttr(name.Str, value))
			return true
		}
		for name, value := range value.ForEach {
			as = append(as, jsonAttr(name.Str, value))
		}
		return true
	})
	return as
}

func (r *nodeLinkReader) node() error {
	value, err := r.value()
	if err != nil {
		return err
	}
	var as attrs
	given := [1]gjson.Result{value} // a node may be nothing but its id
	if value.IsObject() {
		given[0] = gjson.Result{}
		as = members(value, []string{"id"}, given[:])
	}
	id := strconv.Itoa(r.nodes)
	if given[0].Exists() {
		id = idOf(given[0])
	}
	r.numberIDs = r.numberIDs || given[0].Type == gjson.Number
	r.wordIDs = r.wordIDs || !isWhole(id)
	n, err := describe(id, as)
	if err != nil {
		return err
	}
	i, err := r.builder.AddNode(n)
	if !given[0].Exists() && n.Label != "" {
		if _, taken := r.byName[n.Label]; taken {
			i = -1
		}
		r.byName[n.Label] = i
	}
	r.nodes++
	return err
}

// idOf returns the text of an id of any type. NetworkX writes a tuple as a list.
func idOf(value gjson.Result) string {
	if value.Type == gjson.Null {
		return ""
	}
	return jsonAttr("", value).Value
}

func (r *nodeLinkReader) link() error {
	value, err := r.value()
	if err != nil {
		return err
	}
	if r.links++; r.links > topology.MaxLinks {
		return topology.ErrTooManyLinks
	}
	if !r.hasNodes {
		r.early = append(r.early, earlyLink{value.Raw, r.line})
		return nil
	}
	return r.addLink(value)
}

func (r *nodeLinkReader) addLink(value gjson.Result) error {
	var ends [2]gjson.Result
	as := members(value, []string{"source", "target"}, ends[:])
	if !ends[0].Exists() || !ends[1].Exists() {
		return errors.New(`a link needs a "source" and a "target"`)
	}
	source, err := r.nodeAt(ends[0])
	if err != nil {
		return err
	}
	target, err := r.nodeAt(ends[1])
	if err != nil {
		return err
	}
	return r.builder.AddLink(source, target, as...)
}

func (r *nodeLinkReader) nodeAt(end gjson.Result) (int32, error) {
	if end.IsObject() { // once D3 has run, a link holds copies of its nodes
		end = end.Get("[id,index].0")
	}
	id := idOf(end)
	if end.Type == gjson.Number && r.wordIDs && !r.numberIDs {
		if place, err := strconv.Atoi(id); err == nil && place >= 0 && place < r.nodes {
			return int32(place), nil
		}
		return 0, unknownEnd(id)
	}
	if i, ok := r.byName[id]; ok && end.Type == gjson.String {
		if i < 0 {
			return 0, fmt.Errorf("a link ends at %q, which is the name of two nodes", id)
		}
		return i, nil
	}
	if i, ok := r.builder.Index(id); ok {
		return i, nil
	}
	return 0, unknownEnd(id)
}
