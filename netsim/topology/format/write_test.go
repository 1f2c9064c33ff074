package format_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

func save(t rapid.TB, name string, g *topology.Graph) string {
	var file strings.Builder
	if err := format.Write(name, &file, g); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func saveAndOpen(t rapid.TB, name string, g *topology.Graph) *topology.Graph {
	text := save(t, name, g)
	again, err := read(name, text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return again
}

// requireSame ignores the order of attributes, which no format gives a meaning.
func requireSame(t rapid.TB, got, want *topology.Graph) {
	sorted := func(as []topology.Attr) []topology.Attr {
		return slices.SortedFunc(slices.Values(as), func(a, b topology.Attr) int { return strings.Compare(a.Name, b.Name) })
	}
	if got.Len() != want.Len() || got.Links() != want.Links() || !slices.Equal(sorted(got.Attrs()), sorted(want.Attrs())) {
		t.Fatalf("got\n%swant\n%s", listing(got), listing(want))
	}
	for i := range int32(want.Len()) {
		a, b := got.Node(i), want.Node(i)
		if a.Attrs, b.Attrs = sorted(a.Attrs), sorted(b.Attrs); !reflect.DeepEqual(a, b) {
			t.Fatalf("got %+v, want %+v", a, b)
		}
	}
	for a, b := range want.AllLinks() {
		if !got.Linked(a, b) || !slices.Equal(sorted(got.LinkAttrs(a, b)), sorted(want.LinkAttrs(a, b))) {
			t.Fatalf("link %d-%d has %v, want %v", a, b, got.LinkAttrs(a, b), want.LinkAttrs(a, b))
		}
	}
}

func awkwardGraph(t *rapid.T) *topology.Graph {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("a1 <>&\"'\\\n\r\t]é😀")), 1, 6, -1)
	kinds := map[string]topology.Kind{} // one for each name, as a file that declares its attributes has
	attr := rapid.Custom(func(t *rapid.T) topology.Attr {
		a := rapid.SampledFrom([]topology.Attr{
			{Value: text.Draw(t, "text")}, {}, {Value: "-12", Kind: topology.Integer}, {Value: "1.50", Kind: topology.Real},
			{Value: "false", Kind: topology.Boolean}, {Value: `{"a":["<",null]}`, Kind: topology.JSON},
		}).Draw(t, "value")
		a.Name = rapid.OneOf(text, rapid.SampledFrom([]string{"id", "ID", "source", "properties", "nodes"})).Draw(t, "name")
		if kind, used := kinds[a.Name]; used && kind != a.Kind {
			a.Name += fmt.Sprint("-", a.Kind)
		}
		kinds[a.Name] = a.Kind
		return a
	})
	attrs := rapid.SliceOfNDistinct(attr, 0, 3, func(a topology.Attr) string { return a.Name })
	var b topology.Builder
	b.AddAttrs(attrs.Draw(t, "graph")...)
	for _, id := range rapid.SliceOfNDistinct(text, 0, 5, rapid.ID).Draw(t, "ids") {
		n := topology.NewNode(id)
		if rapid.Bool().Draw(t, "described") {
			n = n.At(topology.Point{X: rapid.Float64Range(-1e9, 1e9).Draw(t, "x"), Y: 0.1})
			n.Label, n.Trust, n.Attrs = text.Draw(t, "label"), rapid.Float64Range(0, 1).Draw(t, "trust"), attrs.Draw(t, "node")
		}
		i := must(b.AddNode(n))
		if err := b.AddLink(i, rapid.Int32Range(0, i).Draw(t, "to"), attrs.Draw(t, "link")...); err != nil {
			t.Fatal(err)
		}
	}
	return b.Graph()
}

func TestSavingLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := awkwardGraph(t)
		requireSame(t, saveAndOpen(t, "a.graphml", g), g)
		requireSame(t, saveAndOpen(t, "a.json", g), g)
	})
}

func TestEditsReachYEdsShape(t *testing.T) {
	office := must(read("a.graphml", fixture("office.graphml")))
	i, _ := office.Index("hall")
	network, hall := office.Edit(), office.Node(i)
	hall.Label, hall.Pos = "A & B", topology.Point{X: 25, Y: 17}
	if err := network.UpdateNode(hall); err != nil {
		t.Fatal(err)
	}
	text := save(t, "a.graphml", network.Freeze())
	if !strings.Contains(text, `width="40" x="5" y="7"></y:Geometry><y:NodeLabel x="7">A &amp; B<`) {
		t.Errorf("the shape is stale in\n%s", text)
	}
	if got := must(read("a.graphml", text)).Node(0); got.Label != hall.Label || got.Pos != hall.Pos {
		t.Errorf("got %+v", got)
	}
}

func TestTextThatXMLCannotHoldIsRefused(t *testing.T) {
	g := must(read("a.json", `{"nodes": ["bell\u0007"], "links": []}`))
	if err := format.Write("a.graphml", io.Discard, g); err == nil {
		t.Error("a control character was written")
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := format.Write("a.json", w, shapes.Ring(3)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// requireNetworkXReads has NetworkX count the nodes, links and triangles of g in each format.
func requireNetworkXReads(t *testing.T, graphs ...*topology.Graph) {
	const script = `
import json, sys, networkx as nx
for f in sys.argv[1:]:
    g = nx.node_link_graph(json.load(open(f, encoding="utf-8"))) if f.endswith("json") else nx.read_graphml(f)
    print(len(g), g.size(), sum(nx.triangles(g).values()) // 3, sum("label" in a for _, a in g.nodes(data=True)))`
	args, want := []string{"-c", script}, ""
	for _, g := range graphs {
		labels := 0
		for i := range int32(g.Len()) {
			labels += min(len(g.Node(i).Label), 1)
		}
		for _, name := range []string{"a.graphml", "a.json"} {
			path := filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(path, []byte(save(t, name, g)), 0o600); err != nil {
				t.Fatal(err)
			}
			args, want = append(args, path), want+fmt.Sprintln(g.Len(), g.Links(), metrics.CountTriangles(g).Total(), labels)
		}
	}
	if got, err := exec.Command(testenv.Python(t, "networkx"), args...).CombinedOutput(); string(got) != want {
		t.Errorf("NetworkX found\n%s(%v), want\n%s", got, err, want)
	}
}

func TestNetworkXReadsWhatIsWritten(t *testing.T) {
	requireNetworkXReads(t, must(read("a.graphml", fixture("office.graphml"))), must(read("a.json", fixture("office.json"))), shapes.Clique(5))
}

type figures struct {
	Nodes, Links, Components, Triangles int
	Clustering                          float64 `json:"average_clustering"`
	SelfLoops                           int     `json:"self_loops_dropped"`
	Duplicates                          int     `json:"duplicate_links_merged"`
	Placed                              int     `json:"nodes_with_positions"`
}

func figuresOf(g *topology.Graph) figures {
	triangles := metrics.CountTriangles(g)
	f := figures{
		g.Len(), g.Links(), len(g.Components()), triangles.Total(),
		math.Round(triangles.AverageClustering()*1e6) / 1e6, g.Cleanup().SelfLoops, g.Cleanup().Duplicates, 0,
	}
	for i := range int32(g.Len()) {
		if g.Node(i).Placed {
			f.Placed++
		}
	}
	return f
}

func TestPublicFiles(t *testing.T) {
	var expected map[string]figures
	if err := json.Unmarshal(must(os.ReadFile(testenv.Corpus(t, "topologies/expected.json"))), &expected); err != nil {
		t.Fatal(err)
	}
	var graphs []*topology.Graph
	for name, want := range expected {
		g, err := read(name, string(must(os.ReadFile(testenv.Corpus(t, "topologies/"+name)))))
		if name == "londontube.net" && err != nil && strings.Contains(err.Error(), "line 71:") {
			continue // a quote on that line is not closed
		}
		if err != nil {
			t.Fatal(err)
		}
		if name == "mote_locs.txt" {
			g = must(g.WithRadius(topology.Length{Value: 6.9}))
		}
		if got := figuresOf(g); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
		// The first save may widen the type of an attribute, and alters no value.
		saved := saveAndOpen(t, "a.graphml", g)
		if lost := format.LeftOut(g, saved); len(lost) > 0 {
			t.Errorf("%s loses %v", name, lost)
		}
		requireSame(t, saveAndOpen(t, "a.graphml", saved), saved)
		graphs = append(graphs, g)
	}
	if len(graphs) == 0 {
		t.Fatal("no public file was read")
	}
	requireNetworkXReads(t, graphs...)
}

func BenchmarkFormats(b *testing.B) {
	g := shapes.Field(100_000)
	for _, name := range []string{"a.graphml", "a.json"} {
		file := []byte(save(b, name, g))
		b.Run("write/"+name, func(b *testing.B) {
			for b.Loop() {
				if err := format.Write(name, io.Discard, g); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run("read/"+name, func(b *testing.B) {
			for b.Loop() {
				must(format.Read(name, bytes.NewReader(file)))
			}
		})
	}
}

func TestASampleLosesWhatTheWholeDoes(t *testing.T) {
	var smaller int
	rapid.Check(t, func(t *rapid.T) {
		var b topology.Builder
		rarely := func(label string) bool { return rapid.IntRange(0, 39).Draw(t, label) == 17 }
		list := []topology.Attr{{Name: "bands", Value: "[2,5]", Kind: topology.JSON}}
		const nodes = 12
		for i := range int32(nodes) {
			n := topology.NewNode(fmt.Sprint(rapid.SampledFrom([]string{"", "0", "n"}).Draw(t, "prefix"), i))
			switch {
			case rarely("placed"):
				n = n.At(topology.Point{X: rapid.Float64Range(-1e9, 1e9).Draw(t, "x")})
			case rarely("rated"):
				n.Resources = rapid.Float64Range(0, 1).Draw(t, "resources")
			case rarely("labelled"):
				n.Label = "two\r\nlines"
			case rarely("described"):
				n.Attrs = list
			}
			must(b.AddNode(n))
		}
		for i := range int32(nodes - rapid.IntRange(0, 1).Draw(t, "lone")) {
			for j := range i {
				var as []topology.Attr
				if j == 3 && rarely("attributed") {
					as = list
				}
				if err := b.AddLink(i, j, as...); err != nil {
					t.Fatal(err)
				}
			}
		}
		g := b.Graph()
		sample := format.Sample(g)
		if sample.Links() < g.Links() {
			smaller++
		}
		for _, name := range []string{"a.csv", "a.dot", "a.gexf", "a.json"} {
			got, want := format.LeftOut(sample, saveAndOpen(t, name, sample)), format.LeftOut(g, saveAndOpen(t, name, g))
			if !slices.Equal(got, want) {
				t.Fatalf("%s: the sample loses %q, and the whole %q", name, got, want)
			}
		}
	})
	if smaller == 0 {
		t.Error("no sample was smaller than its network")
	}
}
