package picture_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

func Example() {
	g, err := format.Read("site.csv", strings.NewReader("source,target\nattic,hall\nhall,shed\n"))
	if err != nil {
		log.Fatal(err)
	}
	scene, err := picture.Scene(context.Background(), g)
	if err != nil {
		log.Fatal(err)
	}
	var svg strings.Builder
	if err := (picture.Figure{Scene: scene}).WriteSVG(&svg); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(scene.Nodes), "nodes and", len(scene.Links), "links in", svg.String()[:4]+">")
	// Output: 3 nodes and 2 links in <svg>
}
