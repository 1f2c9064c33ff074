package harden_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/harden"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

func corpus(t *testing.T, name string) *topology.Graph {
	t.Helper()
	file, err := os.Open(testenv.Corpus(t, "topologies/"+name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	g, err := format.Options{Positions: name == "mote_locs.txt"}.Read(name, file)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// random returns tiny, sparse, star-like and disconnected networks, half of them with positions.
func random(seed uint64) *topology.Graph {
	r := rand.New(rand.NewPCG(seed, 0))
	nodes := r.IntN([]int{6, 14, 60}[r.IntN(3)])
	hubs, attached, extra := []int{1, 2, 3, nodes}[r.IntN(4)], []float64{1, 1, 0.8, 0.2}[r.IntN(4)], r.IntN(nodes/2+1)
	g := shapes.Of(nodes, func(link func(a, b int)) {
		for i := 1; i < nodes; i++ {
			switch {
			case r.Float64() > attached:
			case r.IntN(4) == 0:
				link(i, i-1)
			default:
				link(i, r.IntN(min(i, hubs)))
			}
		}
		for range extra * r.IntN(2) {
			link(r.IntN(nodes), r.IntN(nodes))
		}
	})
	if seed%2 == 0 {
		return g
	}
	return scattered(g, r, []int{3, 1000}[r.IntN(2)])
}

// scattered puts the nodes anywhere on a square grid. On a small one, many are in the same place.
func scattered(g *topology.Graph, r *rand.Rand, side int) *topology.Graph {
	positions := make([]topology.Point, g.Len())
	for i := range positions {
		positions[i] = topology.Point{X: float64(r.IntN(side)), Y: float64(r.IntN(side))}
	}
	return g.WithPositions(positions)
}

// everyWay plans by count, with a few links, and by length if g has positions.
func everyWay(t *testing.T, name string, g *topology.Graph, few int) []trial {
	trials := []trial{newTrial(t, name, g, harden.Options{}), newTrial(t, name, g, harden.Options{Links: few})}
	if g.Placed() > 0 {
		trials = append(trials, newTrial(t, name, g, harden.Options{By: harden.ByLength}))
	}
	return trials
}

func TestTheBoundIsMetOnRandomNetworks(t *testing.T) {
	var trials []trial
	for seed := range uint64(1000) {
		trials = append(trials, everyWay(t, fmt.Sprint("seed ", seed), random(seed), 1+int(seed%7))...)
	}
	checkWithNetworkX(t, trials)
}

func TestTheBoundIsMetOnPublicNetworks(t *testing.T) {
	entries, err := os.ReadDir(testenv.Corpus(t, "topologies"))
	if err != nil {
		t.Fatal(err)
	}
	var trials []trial
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) != ".md" && name != "expected.json" {
			trials = append(trials, everyWay(t, name, corpus(t, name), 3)...)
		}
	}
	checkWithNetworkX(t, trials)
}

// These are too large for every pair to be tried, or for a search to see the whole network.
func TestTheBoundIsMetOnLargeNetworks(t *testing.T) {
	var trials []trial
	for name, g := range extremes(1500) {
		trials = append(trials, everyWay(t, name, g, 40)...)
	}
	checkWithNetworkX(t, trials)
}

func totalLength(links []harden.Link) (total float64) {
	for _, link := range links {
		total += link.Length
	}
	return total
}

// The figures are those of a separate implementation, which tried every pair.
func TestFiguresOfPublicNetworks(t *testing.T) {
	km := func(byCount, byLength float64) map[harden.Goal]float64 {
		return map[harden.Goal]float64{harden.ByCount: byCount, harden.ByLength: byLength}
	}
	for _, c := range []struct {
		file      string
		bound     int
		exposures []int64 // after 0, 1 and 2 links
		km        map[harden.Goal]float64
	}{
		{"interoute.gml", 5, []int64{17, 8, 6}, km(4729, 1731)},
		{"cogentco.graphml", 11, []int64{80, 45, 26}, km(16882, 6198)},
		{"kdl.graphml", 21, []int64{149, 118, 93}, km(3120, 1403)},
		{"londontube.net", 14, []int64{723, 570, 446}, nil},
		{"ninux.json", 29, nil, nil},
		{"power.gml", 630, nil, nil},
	} {
		g := corpus(t, c.file)
		plan := newTrial(t, c.file, g, harden.Options{Links: 2}).plan
		exposures := []int64{plan.Before.Exposure, plan.Links[0].Exposure, plan.Links[1].Exposure}
		if plan.Bound != c.bound || c.exposures != nil && !slices.Equal(exposures, c.exposures) {
			t.Errorf("%s: bound %d and exposures %v, want %d and %v",
				c.file, plan.Bound, exposures, c.bound, c.exposures)
		}
		for by, want := range c.km {
			got := totalLength(newTrial(t, c.file, g, harden.Options{By: by}).plan.Links) / 1000
			if math.Abs(got/want-1) > 0.1 {
				t.Errorf("%s by %s: %.0f km, want within 10%% of %.0f", c.file, by, got, want)
			}
		}
	}
}

func with(t *testing.T, g *topology.Graph, links ...harden.Link) *topology.Graph {
	n := g.Edit()
	for _, link := range links {
		if err := n.AddLink(g.Node(link.A).ID, g.Node(link.B).ID); err != nil {
			t.Fatal(err)
		}
	}
	return n.Freeze()
}

func TestEachLinkStatesTheExposureAfterIt(t *testing.T) {
	for seed := range uint64(200) {
		for _, c := range everyWay(t, fmt.Sprint("seed ", seed), random(seed), 2) {
			for i, link := range c.plan.Links {
				if want, _ := metrics.Exposure(with(t, c.graph, c.plan.Links[:i+1]...)); link.Exposure != want {
					t.Fatalf("%s, %+v: link %d states %d, want %d", c.name, c.options, i, link.Exposure, want)
				}
			}
		}
	}
}

func TestAPlanByLengthHasNoNeedlessLink(t *testing.T) {
	g := corpus(t, "kdl.graphml")
	links := newTrial(t, "kdl", g, harden.Options{By: harden.ByLength}).plan.Links
	for i, link := range links {
		if _, cuts := metrics.Exposure(with(t, g, slices.Delete(slices.Clone(links), i, i+1)...)); cuts == 0 {
			t.Errorf("%+v is needless", link)
		}
	}
}

// What stays exposed under a longest link is what stays so with every link that is short enough.
func TestALongestLinkLeavesOnlyWhatItMust(t *testing.T) {
	for seed := range uint64(300) {
		g := scattered(random(seed), rand.New(rand.NewPCG(seed, 1)), 1000)
		if g.Len() == 0 {
			continue
		}
		longest := topology.Length{Value: float64(100 + 2*seed)}
		full, err := g.WithRadius(longest)
		if err != nil {
			t.Fatal(err)
		}
		for _, by := range []harden.Goal{harden.ByCount, harden.ByLength} {
			plan := newTrial(t, "random", g, harden.Options{By: by, MaxLength: longest}).plan
			if !slices.Equal(metrics.CutOff(plan.Hardened), metrics.CutOff(full)) ||
				plan.After.Parts != len(full.Components()) {
				t.Errorf("seed %d by %s: left %+v, which more links would mend", seed, by, plan.After)
			}
			if slices.ContainsFunc(plan.Links, func(l harden.Link) bool { return l.Length > longest.Value }) {
				t.Errorf("seed %d by %s: a link is longer than %v: %+v", seed, by, longest, plan.Links)
			}
		}
	}
}

func TestUnderALongestLinkNoLinkIsBuiltForNothing(t *testing.T) {
	for seed := range uint64(300) {
		g := scattered(random(seed), rand.New(rand.NewPCG(seed, 1)), 1000)
		if len(g.Components()) != 1 {
			continue
		}
		options := harden.Options{MaxLength: topology.Length{Value: float64(100 + seed)}}
		whole := newTrial(t, "random", g, options).plan
		if last := len(whole.Links) - 1; last >= 0 {
			if before, _ := metrics.Exposure(with(t, g, whole.Links[:last]...)); before == whole.After.Exposure {
				t.Errorf("seed %d: the last link leaves the exposure at %d", seed, before)
			}
		}
		options.Links = 1
		one := newTrial(t, "random", g, options).plan
		if len(whole.Links) > 0 && whole.Links[0].Exposure < whole.Before.Exposure && one.After == one.Before {
			t.Errorf("seed %d: %+v does nothing, though %+v helps", seed, one.Links, whole.Links[0])
		}
	}
}

func TestANodeWithoutAPositionIsPutAmongItsNeighbours(t *testing.T) {
	// The triangle's corner c lies between a and b, across the date line, and is nearest to the leaf e.
	r := shapes.Groups("a b c", "b d", "d e").Revise()
	for i, at := range map[int32][2]float64{0: {170, 0}, 1: {-170, 0}, 3: {-170, 5}, 4: {180, 1}} {
		if err := r.Set(i, topology.NewNode("").AtCoordinates(at[0], at[1])); err != nil {
			t.Fatal(err)
		}
	}
	const degree = topology.EarthRadius * math.Pi / 180
	links := newTrial(t, "date line", r.Graph(), harden.Options{}).plan.Links
	if l := links[0]; len(links) != 1 || l.A != 2 || l.B != 4 || !l.Guessed || math.Abs(l.Length-degree) > 1 {
		t.Errorf("got %+v", links)
	}
}

func TestRefusals(t *testing.T) {
	star := shapes.Star(5)
	placed := star.WithPositions(make([]topology.Point, star.Len()))
	for _, c := range []struct {
		graph   *topology.Graph
		options harden.Options
		want    error
	}{
		{star, harden.Options{By: harden.ByLength}, harden.ErrNoPositions},
		{star, harden.Options{MaxLength: topology.Length{Value: 1}}, harden.ErrNoPositions},
		{placed, harden.Options{MaxLength: topology.Globe.Length(1)}, topology.ErrNoMetres},
	} {
		if _, err := harden.Propose(t.Context(), c.graph, c.options); !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v, want %v", c.options, err, c.want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := harden.Propose(ctx, star, harden.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}
