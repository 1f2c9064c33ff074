package picture_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/property"
)

// readOff returns for each node what the legend says of its colour.
func readOff(v *property.Values) (labels []string) {
	s, c := &draw.Scene{Nodes: make([]draw.Node, len(v.Numbers)+len(v.Words))}, picture.ColourBy(v)
	c.Paint(s)
	for _, n := range s.Nodes {
		k := slices.IndexFunc(c.Legend.Keys, func(key draw.Node) bool {
			return key.Colour == n.Colour && key.Shade == n.Shade
		})
		labels = append(labels, c.Legend.Keys[k].Label)
	}
	return labels
}

func TestTheLegendSaysWhatEachColourMeans(t *testing.T) {
	for want, v := range map[string]*property.Values{
		"1|1|1|7|no value|2":                           {Numbers: []float64{1, 1, 1, 7, math.NaN(), 2}},
		"0|0|0|0|0|0|1 to 2|1 to 2|3 to 4|3 to 4|5|90": {Numbers: []float64{0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 90}},
		"no value":                    {Numbers: []float64{math.NaN()}},
		"x|no value|y":                {Words: []string{"x", "", "y"}},
		"a|b|c|d|e|2 more|2 more|z|z": {Words: strings.Fields("a b c d e f g z z")},
	} {
		if got := strings.Join(readOff(v), "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSizesRunFromTheLeastToTheGreatest(t *testing.T) {
	s := &draw.Scene{Nodes: make([]draw.Node, 4)}
	picture.SizeBy(&property.Values{Numbers: []float64{-1e308, 0, 1e308, math.NaN()}}).Paint(s)
	for i, want := range []draw.Size{1, (1 + draw.Sizes) / 2, draw.Sizes, 1} {
		if got := s.Nodes[i].Size; got != want {
			t.Errorf("node %d has size %d, want %d", i, got, want)
		}
	}
}
