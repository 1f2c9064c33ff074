package election_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
)

// plainClustering and plainRole follow the definitions word for word, at any cost.
func plainClustering(g *topology.Graph, v int32) int {
	pairs, d := 0, g.Degree(v)
	for _, a := range g.Neighbours(v) {
		for _, b := range g.Neighbours(v) {
			if g.Linked(a, b) {
				pairs++
			}
		}
	}
	return pairs * 1_000_000 / max(d*(d-1), 1)
}

func plainGroups(g *topology.Graph, v int32) (groups [][]int32) {
	for _, a := range g.Neighbours(v) {
		joined := []int32{a}
		groups = slices.DeleteFunc(groups, func(group []int32) bool {
			linked := slices.ContainsFunc(group, func(b int32) bool { return g.Linked(a, b) })
			if linked {
				joined = append(joined, group...)
			}
			return linked
		})
		groups = append(groups, joined)
	}
	return groups
}

func plainRole(g *topology.Graph, v int32) election.Role {
	sum := func(nodes []int32, of func(int32) int) (total int) {
		for _, u := range nodes {
			total += of(u)
		}
		return total
	}
	d, groups := g.Degree(v), plainGroups(g, v)
	if len(groups) > 1 {
		rooms := slices.DeleteFunc(groups, func(group []int32) bool { return len(group) < 2 })
		if len(rooms) == 1 && 2*len(rooms[0]) > d && 2*len(rooms[0])*len(rooms[0]) >= sum(rooms[0], g.Degree) {
			return election.Edge
		}
		return election.Bridge
	}
	own, around := d*plainClustering(g, v), sum(g.Neighbours(v), func(u int32) int { return plainClustering(g, u) })
	switch {
	case d == 1:
		return election.Edge
	case 10*own < 7*around:
		return election.Bridge
	case own >= around:
		return election.Core
	}
	return election.Edge
}

func TestProfilesFollowTheDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.Map(rapid.IntRange(0, 60), strconv.Itoa)
		group := rapid.Map(rapid.SliceOfN(id, 1, 5), func(ids []string) string { return strings.Join(ids, " ") })
		groups := rapid.SliceOfN(group, 1, 40).Draw(t, "groups")
		for _, spoke := range rapid.SliceOfN(id, 0, 60).Draw(t, "spokes") {
			groups = append(groups, "hub "+spoke)
		}
		g := shapes.Groups(groups...)
		inRoom := func(u int32) bool { return g.Degree(u) >= 3 && plainRole(g, u) == election.Core }
		nearRoom := func(u int32) bool { return inRoom(u) || slices.ContainsFunc(g.Neighbours(u), inRoom) }
		for i, p := range election.Profiles(g, election.DefaultWeights()) {
			v := int32(i)
			role := plainRole(g, v)
			eligible := role != election.Bridge || !slices.ContainsFunc(g.Neighbours(v), nearRoom)
			if int(p.Clustering) != plainClustering(g, v) || p.Role != role || p.Eligible != eligible {
				t.Fatalf("%s: got %+v, want %v, clustering %d, eligible %v", g.Node(v).ID, p, role, plainClustering(g, v), eligible)
			}
		}
	})
}

func TestTiesAreRankedByLot(t *testing.T) {
	g := shapes.Grid(12, 12)
	profiles := election.Profiles(g, election.DefaultWeights())
	rank := func(i election.NodeID) *election.Rank {
		return &election.Rank{Eligible: profiles[i].Eligible, Score: profiles[i].Score, Lot: election.DrawLot(g.Node(i).ID)}
	}
	if order := election.Ranking(profiles); !slices.IsSortedFunc(order, func(a, b election.NodeID) int { return rank(a).Compare(rank(b)) }) {
		t.Errorf("the order is %v", order)
	}
}

func TestAProfileExplainsItsRole(t *testing.T) {
	g := shapes.Groups("a b c d", "a relay", "relay tail", "alone", "hub 1 2", "hub 2 3", "hub 3 4", "hub 4 5")
	profiles := election.Profiles(g, election.DefaultWeights())
	for id, want := range map[string]string{
		"alone": "no neighbours",
		"tail":  "a single link",
		"a":     "form one room",
		"relay": "fall into groups",
		"b":     "clustering of 1.000 is at least their mean of 0.833",
		"hub":   "clustering of 0.400 is under 70% of their mean of 0.800",
		"2":     "clustering of 0.667 is a little below their mean of 0.689",
	} {
		if i, _ := g.Index(id); !strings.Contains(profiles[i].Reason(), want) {
			t.Errorf("%s: %q does not say %q", id, profiles[i].Reason(), want)
		}
	}
}

func TestParseWeights(t *testing.T) {
	for text, want := range map[string]election.Weights{
		"1,2,3,4":                          {Trust: 1, Resources: 2, Centrality: 3, Clustering: 4},
		"Clustering = 0 , trust=0.6":       {Trust: 0.6, Resources: 0.2, Centrality: 0.39},
		election.DefaultWeights().String(): election.DefaultWeights(),
	} {
		if got, err := parseWeights(text); got != want || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"":                "not four weights",
		"0,4,0,2,0,39":    "not four weights",
		"speed=1":         `unknown weight "speed"`,
		"trust=1,trust=2": "given twice",
		"1,NaN,1,1":       `resources is "NaN"`,
		"trust=-1":        "from 0 to 100",
		"0,0,0,0":         "above 0",
	} {
		if _, err := parseWeights(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseWeights(f *testing.F) {
	f.Add("0.4,0.2,0.39,0.01")
	f.Add("trust=1,clustering=1e-3")
	f.Fuzz(func(t *testing.T, text string) {
		if w, err := parseWeights(text); err == nil && must(parseWeights(w.String())) != w {
			t.Errorf("%q does not survive being written as %q", text, w)
		}
	})
}

func parseWeights(text string) (w election.Weights, err error) {
	err = w.UnmarshalText([]byte(text))
	return w, err
}
