package property_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/property"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

func TestValuesOfAPath(t *testing.T) {
	g, err := format.Read("path.json", strings.NewReader(`{
		"nodes": [{"id": "a", "Clients": "7", "role": "gate"}, {"id": "b", "floor": 2}, {"id": "c", "floor": "roof"}],
		"links": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"degree": "[1 2 1] []", "mean_hops": "[1.5 1 1.5] []", "betweenness": "[0 1 0] []", "cut_off": "[0 1 0] []",
		"component": `[] ["1" "1" "1"]`, "clients": "[7 NaN NaN] []", "floor": `[] ["" "2" "roof"]`,
		"role": `[] ["gate" "" ""]`,
	} {
		p, err := property.Find(g, name)
		if err != nil {
			t.Fatal(err)
		}
		v, err := p.Values(t.Context(), g, election.DefaultWeights())
		if got := fmt.Sprintf("%v %q", v.Numbers, v.Words); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, want)
		}
	}
	if _, err := property.Find(g, "height"); err == nil || !strings.Contains(err.Error(), "Clients, role, floor") {
		t.Errorf("an unknown name: %v", err)
	}
}
