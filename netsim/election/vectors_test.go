package election_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

type vector struct {
	Name  string
	Nodes []struct {
		ID               string
		Trust, Resources *float64
	}
	Links   []struct{ Source, Target string }
	Leaders map[election.Rules][]string // null, for no leader, reads as ""
	Profile map[string]struct {
		Role       string
		Clustering int32 `json:"clustering_ppm"`
		X3, Score  int64
		Eligible   bool
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eachVector(t *testing.T, test func(*testing.T, vector, *topology.Graph)) {
	var file struct{ Cases []vector }
	if err := json.Unmarshal(must(os.ReadFile("testdata/election.json")), &file); err != nil || len(file.Cases) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	for _, v := range file.Cases {
		var b topology.Builder
		for _, n := range v.Nodes {
			node := topology.NewNode(n.ID)
			if n.Trust != nil {
				node.Trust = *n.Trust
			}
			if n.Resources != nil {
				node.Resources = *n.Resources
			}
			must(b.AddNode(node))
		}
		for _, l := range v.Links {
			if err := b.AddLink(must(b.Ensure(l.Source)), must(b.Ensure(l.Target))); err != nil {
				t.Fatal(err)
			}
		}
		t.Run(v.Name, func(t *testing.T) { test(t, v, b.Graph()) })
	}
}

func TestProfilesEqualTheVectors(t *testing.T) {
	eachVector(t, func(t *testing.T, v vector, g *topology.Graph) {
		for i, p := range election.Profiles(g, election.DefaultWeights()) {
			id := g.Node(int32(i)).ID
			want := v.Profile[id]
			if p.Role.String() != want.Role || p.Clustering != want.Clustering || p.X != want.X3 ||
				p.Eligible != want.Eligible || max(p.Score-want.Score, want.Score-p.Score) > 1 {
				t.Errorf("%s: got %+v, want %+v", id, p, want)
			}
		}
	})
}

func TestMessagesElectTheVectorsWinners(t *testing.T) {
	eachVector(t, func(t *testing.T, v vector, g *topology.Graph) {
		v.Leaders[election.Unchecked] = v.Leaders[election.Paper]
		for _, rules := range []election.Rules{election.Hardened, election.Paper, election.Unchecked} {
			config := sim.DefaultConfig()
			config.Rules = rules
			s := must(sim.New(g, config))
			if err := s.Run(t.Context(), nil); err != nil {
				t.Fatal(err)
			}
			var leaders []string
			for _, c := range s.Outcome().Components {
				leader := ""
				if c.Officer != election.Nobody {
					leader = g.Node(c.Officer).ID
				}
				leaders = append(leaders, leader)
				if c.Agreement != 1 || (leader == "") != (c.Reason != "") {
					t.Errorf("%v: %+v", rules, c)
				}
			}
			if !slices.Equal(leaders, v.Leaders[rules]) {
				t.Errorf("%v: leaders are %q, want %q", rules, leaders, v.Leaders[rules])
			}
		}
	})
}
