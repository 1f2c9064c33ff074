package format

import (
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// addAddresses lets links name a node by any of its local_addresses.
func (r *nodeLinks) addAddresses(node int32, as attrs) {
	if i := as.find("local_addresses"); i >= 0 && as[i].Kind == topology.JSON {
		for _, address := range gjson.Parse(as[i].Value).Array() {
			r.byAddress.add(address.String(), node)
		}
	}
}

// spreadLocation replaces the "location" of NetJSON and meshviewer with its members, which then place the node.
// It leaves one that is empty or on no map, and reports whether it did anything.
func (as *attrs) spreadLocation() bool {
	i := as.find("location")
	if i < 0 || (*as)[i].Kind != topology.JSON {
		return false
	}
	parts := members(gjson.Parse((*as)[i].Value), nil, nil)
	at, stated := topology.Node{Attrs: parts}.Coordinates()
	clashes := slices.ContainsFunc(parts, func(part topology.Attr) bool { return as.find(part.Name) >= 0 })
	if !stated || !at.OnGlobe() || clashes {
		return false
	}
	*as = slices.Replace(*as, i, i+1, parts...)
	return true
}

// collection joins the graphs of a NetworkCollection. They are views of one network, from several
// routers or routing protocols, so an id is the same node in all, and what is said of it first prevails.
type collection struct {
	jsonMember
	graph  *nodeLinks
	graphs int
	nodes  []collectedNode
	places map[string]int // in nodes, by id
}

type collectedNode struct {
	id       gjson.Result
	mentions []attrs
}

func readCollection(list jsonMember, graph *nodeLinks) (line int, err error) {
	c := collection{jsonMember: list, graph: graph, places: map[string]int{}}
	if at, err := c.gather(list.value); err != nil {
		return c.lineOf(at), err
	}
	if c.graphs == 0 {
		return 0, &UnreadError{Format: "a NetJSON collection with no NetworkGraph", Instead: "export one"}
	}
	graph.live = true
	graph.builder.Cleanup.PassedOver |= feature.Collection // if no more than each graph's protocol
	for number, n := range c.nodes {
		if err := graph.addNode(n.id, n.merged()); err != nil {
			return c.lineOf(n.id), err
		}
		for _, as := range n.mentions[1:] {
			graph.addAddresses(int32(number), as)
		}
	}
	return graph.finish()
}

// gather goes through a list of NetJSON objects. With an error it returns the value at fault.
func (c *collection) gather(list gjson.Result) (at gjson.Result, err error) {
	for _, object := range list.ForEach {
		switch object.Get("type").Str {
		case "NetworkCollection":
			at, err = c.gather(object.Get("collection"))
		case "NetworkGraph":
			at, err = c.gatherGraph(object)
		}
		if err != nil {
			break
		}
	}
	return at, err
}

func (c *collection) gatherGraph(object gjson.Result) (at gjson.Result, err error) {
	c.graphs++
	nodes, links := object.Get("nodes"), object.Get("links")
	if !nodes.IsArray() || !links.IsArray() {
		return object, errors.New(`a NetworkGraph needs a list of "nodes" and a list of "links"`)
	}
	for _, node := range nodes.ForEach {
		var id [1]gjson.Result
		as := members(node, []string{"id"}, id[:])
		if !id[0].Exists() {
			return node, errors.New("a node has no id")
		}
		place, known := c.places[idOf(id[0])]
		if !known {
			place = len(c.nodes)
			c.places[idOf(id[0])], c.nodes = place, append(c.nodes, collectedNode{id: id[0]})
		}
		c.nodes[place].mentions = append(c.nodes[place].mentions, as)
	}
	for _, link := range links.ForEach {
		if err := c.graph.link(link, c.lineOf(link), false); err != nil {
			return link, err
		}
	}
	return at, nil
}

func (n collectedNode) merged() attrs {
	all := slices.Clone(n.mentions[0])
	for _, a := range slices.Concat(n.mentions[1:]...) {
		if all.find(a.Name) < 0 {
			all = append(all, a)
		}
	}
	return all
}
