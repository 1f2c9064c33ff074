package layout_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/layout"
)

func ExampleArrange() {
	g, err := format.Read("site.csv", strings.NewReader("source,target\nattic,hall\nhall,shed\n"))
	if err != nil {
		log.Fatal(err)
	}
	arranged, err := layout.Arrange(context.Background(), g)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Placed(), "placed before,", arranged.Placed(), "after")
	// Output: 0 placed before, 3 after
}
