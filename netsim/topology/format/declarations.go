package format

import "github.com/trustbench/trustbench/netsim/topology"

// columns are the attributes that a file must declare before it uses them. Other
// programs allow a name only one type, so each gets one that all its values fit.
type columns struct {
	keys   []key // in the order of their first use
	places map[scopedID]int
}

func (c *columns) add(s scope, a topology.Attr) {
	if i, known := c.places[scopedID{s, a.Name}]; known {
		c.keys[i].kind = wider(c.keys[i].kind, a.Kind)
		return
	}
	if c.places == nil {
		c.places = map[scopedID]int{}
	}
	c.places[scopedID{s, a.Name}], c.keys = len(c.keys), append(c.keys, key{s, a.Name, a.Kind})
}

// placeOf returns the number of a key that has been added.
func (c *columns) placeOf(s scope, name string) int { return c.places[scopedID{s, name}] }

// wider returns the narrowest kind that can hold values of both kinds. JSON and
// markup are declared as text, so any other value can stand among them.
func wider(a, b topology.Kind) topology.Kind {
	switch {
	case a == b:
		return a
	case isNumber(a) && isNumber(b):
		return topology.Real
	case a == topology.JSON || b == topology.JSON:
		return topology.JSON
	case a == topology.XML || b == topology.XML:
		return topology.XML
	}
	return topology.Text
}

func isNumber(kind topology.Kind) bool { return kind == topology.Integer || kind == topology.Real }
