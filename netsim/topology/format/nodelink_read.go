package format

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// properties is where NetJSON keeps the attributes of a node or a link.
const properties = "properties"

// nodeLinks makes a network of a list of nodes and a list of links in JSON,
// as NetworkX, D3, NetJSON and Freifunk's meshviewer have them.
type nodeLinks struct {
	builder      *topology.Builder
	nodes, links int
	directed     bool
	// live says that the lists are an export from a running network, in which a link may outlast its node.
	live bool
	// A number at the end of a link is an id if some ids are numbers or all are
	// digits. Otherwise it is a place in the list of nodes, as D3 has it.
	numberIDs, wordIDs bool
	byName             aliases // nodes that have no id
	byAddress          aliases // NetJSON's local_addresses
	waiting            []waitingLink
}

// aliases are other names of nodes. One that two nodes share has the number -1.
type aliases map[string]int32

func (a aliases) add(alias string, node int32) {
	if earlier, taken := a[alias]; taken && earlier != node {
		node = -1
	}
	a[alias] = node
}

// waitingLink is a link whose nodes were not yet known.
type waitingLink struct {
	raw  string
	line int
}

func newNodeLinks(b *topology.Builder) nodeLinks {
	return nodeLinks{builder: b, byName: aliases{}, byAddress: aliases{}}
}

// finish adds the links that have waited for all the nodes.
func (r *nodeLinks) finish() (line int, err error) {
	for _, l := range r.waiting {
		if err := r.addLink(gjson.Parse(l.raw), r.live); err != nil {
			return l.line, err
		}
	}
	if r.numberIDs {
		r.builder.Cleanup.Recast |= feature.Dialect
	}
	if r.directed {
		r.builder.Cleanup.Directed += r.links
	}
	return 0, nil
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

func (r *nodeLinks) node(value gjson.Result) error {
	if !value.IsObject() { // a node may be nothing but its id
		return r.addNode(value, nil)
	}
	var id [1]gjson.Result
	as := members(value, []string{"id"}, id[:])
	if id[0].Exists() || as.find("node_id") < 0 {
		return r.addNode(id[0], as)
	}
	r.live = true // it is meshviewer's
	r.builder.Cleanup.Recast |= feature.Dialect
	as = members(value, []string{"node_id"}, id[:])
	if i := as.find("hostname"); i >= 0 && as.find("label", "name") < 0 {
		as[i].Name = "label"
	}
	return r.addNode(id[0], as)
}

// addNode adds a node with the given id, or with its place in the list if it has none.
func (r *nodeLinks) addNode(given gjson.Result, as attrs) error {
	id := strconv.Itoa(r.nodes)
	if given.Exists() {
		id = idOf(given)
	}
	r.nodes++
	r.numberIDs = r.numberIDs || given.Type == gjson.Number
	r.wordIDs = r.wordIDs || !isWhole(id)
	if as.spreadLocation() {
		r.builder.Cleanup.Recast |= feature.Dialect
	}
	n, err := describe(id, as)
	if err != nil {
		return err
	}
	i, err := r.builder.AddNode(n)
	if !given.Exists() && n.Label != "" {
		r.byName.add(n.Label, i)
	}
	r.addAddresses(i, n.Attrs)
	return err
}

// idOf returns the text of an id of any type. NetworkX writes a tuple as a list.
func idOf(value gjson.Result) string {
	if value.Type == gjson.Null {
		return ""
	}
	return jsonAttr("", value).Value
}

// link adds a link, or lets it wait if a node that it needs may be still to come.
func (r *nodeLinks) link(value gjson.Result, line int, afterNodes bool) error {
	if r.links++; r.links > topology.MaxLinks {
		return topology.ErrTooManyLinks
	}
	if afterNodes {
		if err := r.addLink(value, false); !isUnknownEnd(err) {
			return err
		}
	}
	r.waiting = append(r.waiting, waitingLink{value.Raw, line})
	return nil
}

func (r *nodeLinks) addLink(value gjson.Result, dropDangling bool) error {
	var ends [2]gjson.Result
	as := members(value, []string{"source", "target"}, ends[:])
	if !ends[0].Exists() || !ends[1].Exists() {
		return errors.New(`a link needs a "source" and a "target"`)
	}
	var nodes [2]int32
	for i, end := range ends {
		var err error
		switch nodes[i], err = r.nodeAt(end); {
		case dropDangling && isUnknownEnd(err):
			dropLink(r.builder, idOf(ends[0]), idOf(ends[1]))
			return nil
		case err != nil:
			return err
		}
	}
	return r.builder.AddLink(nodes[0], nodes[1], as...)
}

func (r *nodeLinks) nodeAt(end gjson.Result) (int32, error) {
	if end.IsObject() { // once D3 has run, a link holds copies of its nodes
		end = end.Get("[id,index].0")
	}
	id := idOf(end)
	if end.Type == gjson.Number && r.wordIDs && !r.numberIDs {
		if place, err := strconv.Atoi(id); err == nil && place >= 0 && place < r.nodes {
			return int32(place), nil
		}
		return 0, unknownEndError(id)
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
	switch i, ok := r.byAddress[id]; {
	case !ok:
		return 0, unknownEndError(id)
	case i < 0:
		return 0, fmt.Errorf("a link ends at %q, which is among the local_addresses of two nodes", id)
	default:
		return i, nil
	}
}
