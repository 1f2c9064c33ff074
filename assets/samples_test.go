package assets_test

import (
	"testing"

	"github.com/trustbench/trustbench/assets"
)

func TestEverySampleIsConnectedAndPlaced(t *testing.T) {
	if len(assets.Samples()) == 0 {
		t.Fatal("there are no samples")
	}
	for _, name := range assets.Samples() {
		g, err := assets.Sample(name)
		if err != nil {
			t.Fatal(err)
		}
		if n := len(g.Components()); n != 1 {
			t.Errorf("%s has %d components", name, n)
		}
		for i := range int32(g.Len()) {
			if !g.Node(i).Placed {
				t.Errorf("%s: %s has no position", name, g.Node(i).ID)
			}
		}
	}
}

// Lessons capture r1, and the hardened rules promise nothing at a cut vertex.
func TestRoomsStayConnectedWithoutARelay(t *testing.T) {
	g, err := assets.Sample("rooms")
	if err != nil {
		t.Fatal(err)
	}
	network := g.Edit()
	if err := network.RemoveNode("r1"); err != nil {
		t.Fatal(err)
	}
	if n := len(network.Freeze().Components()); n != 1 {
		t.Errorf("%d components", n)
	}
}
