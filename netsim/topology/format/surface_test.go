package format_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

func TestTheGlobeSurvivesASave(t *testing.T) {
	n := must(format.Read("a.csv", strings.NewReader("id,lat,lon\na,52.5,13.4\n"))).Edit()
	for _, id := range []string{"b", "c"} {
		if err := n.AddNode(topology.NewNode(id).At(topology.Point{X: 13.5, Y: -52.4})); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"a.graphml", "a.json", "a.gexf", "a.dot"} {
		var saved bytes.Buffer
		if err := format.Write(name, &saved, n.Freeze()); err != nil {
			t.Fatal(err)
		}
		if back := must(format.Read(name, &saved)); back.Surface() != topology.Globe {
			t.Errorf("%s came back on the plane", name)
		}
	}
}
