package centre_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// plainScores applies the officer's rule with a search from every node, and nothing ruled out.
func plainScores(g *topology.Graph, s election.Settings, members []int32, ratings []centre.Rating) (map[int32]int64, float64) {
	hops, least := map[int32]float64{}, math.Inf(1)
	for _, i := range members {
		hops[i] = math.Round(metrics.MeanHops(g, i) * float64(len(members)-1))
		least = min(least, hops[i])
	}
	scores := map[int32]int64{}
	for _, i := range members {
		if r := ratings[i]; g.Degree(i) > s.Tolerate && r.Trust > 0.05 {
			scores[i] = s.Weights.HandOverScore(r.Trust, r.Resources, least/hops[i], r.Eligible)
		}
	}
	return scores, least / float64(max(1, len(members)-1))
}

func mapOf(g *topology.Graph, root int32) *centre.Map {
	return centre.NewMap(topology.Explore(root, g.Neighbours, g.Links(), make([]int32, g.Len())))
}

func TestTheChoiceEqualsAPlainSearchFromEveryNode(t *testing.T) {
	for seed := range uint64(96) {
		random := rand.New(rand.NewPCG(seed, 0))
		kinds := generate.Kinds()
		g := shapes.Generated(generate.Spec{Kind: kinds[int(seed)%len(kinds)], Nodes: 10 + random.IntN(700), Seed: seed})
		s, members := election.DefaultSettings(), g.Components()[0]
		s.Tolerate, s.Weights.Centrality = random.IntN(3), []float64{0.39, 0.39, 0.01, 5}[random.IntN(4)]
		ratings, spread := make([]centre.Rating, g.Len()), []float64{0, 0.02, 1}[random.IntN(3)]
		for i := range ratings {
			ratings[i] = centre.Rating{Trust: 1 - spread*random.Float64(), Resources: 1 - spread*random.Float64(), Eligible: random.IntN(3) > 0}
		}
		scores, wantHops := plainScores(g, s, members, ratings)
		var want []int32
		for _, i := range members {
			if score, stands := scores[i]; stands && (want == nil || score > scores[want[0]]) {
				want = []int32{i}
			} else if stands && score == scores[want[0]] {
				want = append(want, i)
			}
		}
		m := mapOf(g, members[random.IntN(len(members))])
		got := m.Best(s, func(i int32) (centre.Rating, bool) { return ratings[i], ratings[i].Trust > 0.05 })
		slices.Sort(got)
		slices.Sort(want)
		if _, hops := m.BestPlaced(); !slices.Equal(got, want) || hops != wantHops || m.Sampled() {
			t.Fatalf("seed %d: chose %v with a least of %v hops, want %v with %v", seed, got, hops, want, wantHops)
		}
	}
}

func TestAReducedMapEqualsAFreshOne(t *testing.T) {
	for seed, kind := range generate.Kinds() {
		g := shapes.Generated(generate.Spec{Kind: kind, Nodes: 900, Seed: uint64(seed)})
		members := g.Components()[0]
		whole := mapOf(g, members[0])
		for k := 1; k < len(members); k += 97 {
			neighbours := func(i int32) []int32 {
				return slices.DeleteFunc(slices.Clone(g.Neighbours(i)), func(j int32) bool { return j == members[k] })
			}
			part := topology.Explore(members[0], neighbours, g.Links(), make([]int32, g.Len()))
			rate := func(i int32) (centre.Rating, bool) { return centre.Rating{Trust: float64(i%7) / 50}, true }
			got, want := whole.Reduced(part).Best(election.DefaultSettings(), rate), centre.NewMap(part).Best(election.DefaultSettings(), rate)
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Errorf("%v without %d: chose %v, want %v", kind, members[k], got, want)
			}
		}
	}
}

func TestASampleFindsTheMiddleOfALargeGrid(t *testing.T) {
	const side = 101
	g := shapes.Of(side*side, func(link func(a, b int)) {
		for i := range side * side {
			if i%side > 0 {
				link(i, i-1)
			}
			if i >= side {
				link(i, i-side)
			}
		}
	})
	m := mapOf(g, 17)
	got := m.Best(election.DefaultSettings(), func(int32) (centre.Rating, bool) { return centre.Rating{}, true })
	if !slices.Equal(got, []int32{side * side / 2}) || !m.Sampled() {
		t.Errorf("chose %v, sampled %v", got, m.Sampled())
	}
}

func BenchmarkNewMap(b *testing.B) {
	for _, nodes := range []int{10_000, 100_000} {
		for _, kind := range generate.Kinds() {
			b.Run(fmt.Sprint(kind, nodes), func(b *testing.B) {
				g := shapes.Generated(generate.Spec{Kind: kind, Nodes: nodes, Seed: 1})
				root := g.Components()[0][0]
				for b.Loop() {
					mapOf(g, root).Best(election.DefaultSettings(), func(int32) (centre.Rating, bool) { return centre.Rating{}, true })
				}
			})
		}
	}
}
