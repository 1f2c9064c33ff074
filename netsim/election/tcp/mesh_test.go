package tcp

import (
	"testing"

	"github.com/trustbench/trustbench/netsim/topology/generate"
)

func TestOpenFileLimit(t *testing.T) {
	notify, err := generate.Spec{Kind: generate.Ring, Nodes: 100}.Graph()
	if err != nil {
		t.Fatal(err)
	}
	const needed = 100 + 200 + spareFiles // listeners, and both ends of each link
	if fits, tight := checkSize(notify, needed), checkSize(notify, needed-1); fits != nil || tight == nil {
		t.Errorf("at the limit: %v; past it: %v", fits, tight)
	}
}
