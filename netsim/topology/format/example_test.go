package format_test

import (
	"log"
	"os"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology/format"
)

func Example() {
	g, err := format.Read("pair.json", strings.NewReader(`{
		"nodes": [{"id": "a", "floor": 2}, {"id": "b"}],
		"links": [{"source": "a", "target": "b"}]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	if err := format.Write("pair.graphml", os.Stdout, g); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
	//   <key id="d0" for="node" attr.name="floor" attr.type="long"/>
	//   <graph edgedefault="undirected">
	//     <node id="a"><data key="d0">2</data></node>
	//     <node id="b"/>
	//     <edge source="a" target="b"/>
	//   </graph>
	// </graphml>
}
