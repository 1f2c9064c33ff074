package harden_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os/exec"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/harden"
)

// judge works out the bound from its definition, and what is left to mend once the links are added.
const judge = `
import collections, json, sys, networkx as nx

def bound(g):
    if len(g) < 2 or nx.is_biconnected(g):
        return 0
    if len(g) == 2:
        return 1
    blocks, cuts = list(nx.biconnected_components(g)), set(nx.articulation_points(g))
    ends = sum(max(0, 2 - len(block & cuts)) for block in blocks) + 2 * nx.number_of_isolates(g)
    pieces = collections.Counter(v for block in blocks for v in block)
    c = nx.number_connected_components(g) - 1 + max(pieces.values(), default=0)
    return max(c - 1, (ends + 1) // 2)

out = []
for case in json.load(sys.stdin):
    g = nx.Graph(dict(enumerate(row or [] for row in case["Rows"] or [])))
    before, links = bound(g), g.number_of_edges()
    g.add_edges_from((link["A"], link["B"]) for link in case["Links"] or [])
    out.append({"Bound": before, "Added": g.number_of_edges() - links - nx.number_of_selfloops(g),
                "Left": bound(g), "CutVertices": len(list(nx.articulation_points(g)))})
json.dump(out, sys.stdout)
`

// A trial is a plan for NetworkX to judge.
type trial struct {
	name    string
	graph   *topology.Graph
	options harden.Options
	plan    *harden.Plan
}

func newTrial(t *testing.T, name string, g *topology.Graph, o harden.Options) trial {
	t.Helper()
	plan, err := harden.Propose(t.Context(), g, o)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return trial{name, g, o, plan}
}

type ruling struct{ Bound, Added, Left, CutVertices int }

func askNetworkX(t *testing.T, trials []trial) (rulings []ruling) {
	type question struct {
		Rows  [][]int32
		Links []harden.Link
	}
	questions := make([]question, len(trials))
	for k, c := range trials {
		questions[k].Links = c.plan.Links
		for i := range int32(c.graph.Len()) {
			questions[k].Rows = append(questions[k].Rows, c.graph.Neighbours(i))
		}
	}
	in, err := json.Marshal(questions)
	if err != nil {
		t.Fatal(err)
	}
	python := exec.CommandContext(t.Context(), testenv.Python(t, "networkx"), "-c", judge)
	python.Stdin, python.Stderr = bytes.NewReader(in), t.Output()
	out, err := python.Output()
	if err := errors.Join(err, json.Unmarshal(out, &rulings)); err != nil {
		t.Fatal(err)
	}
	return rulings
}

// checkWithNetworkX wants a whole plan to leave nothing to mend, and each link by count to lower the bound by one.
func checkWithNetworkX(t *testing.T, trials []trial) {
	for k, got := range askNetworkX(t, trials) {
		c := trials[k]
		want := ruling{Bound: c.plan.Bound, Added: len(c.plan.Links), CutVertices: c.plan.After.CutVertices}
		if c.options.By != harden.ByLength {
			if c.options.Links > 0 {
				want.Left = max(0, want.Bound-c.options.Links)
			}
			want.Added = want.Bound - want.Left
		}
		if got != want || got.Added != len(c.plan.Links) || c.plan.After.Sound() != (got.Left == 0) {
			t.Errorf("%s, %+v: NetworkX finds %+v, want %+v of %d links",
				c.name, c.options, got, want, len(c.plan.Links))
		}
	}
}
