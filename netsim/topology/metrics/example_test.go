package metrics_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Three nodes share a room, and a fourth can hear only the door.
func Example() {
	g, err := format.Read("site.csv", strings.NewReader("source,target\ndoor,desk\ndesk,shelf\nshelf,door\ndoor,yard\n"))
	if err != nil {
		log.Fatal(err)
	}
	triangles, cutOff := metrics.CountTriangles(g), metrics.CutOff(g)
	for i := range int32(g.Len()) {
		fmt.Printf("%s: clustering %.2f, strands %d\n", g.Node(i).ID, triangles.Clustering(i), cutOff[i])
	}
	// Output:
	// door: clustering 0.33, strands 1
	// desk: clustering 1.00, strands 0
	// shelf: clustering 1.00, strands 0
	// yard: clustering 0.00, strands 0
}
