package format_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

const gmlFile, gexfFile, dotFile, pajekFile = "office.gml", "office.gexf", "office.dot", "office.net"

func TestOtherProgramsFormats(t *testing.T) {
	utf16 := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder()
	for _, c := range []struct {
		name     string
		directed int
		want     string
	}{
		{gmlFile, 2, ` Creator=yFiles
1 "Hall <east> cut&copy" 0.9 0.5 at {120 60} graphics={"x":120.0,"y":60.0,"fill":"#FFCC00"}
2 "Café" 0.5 0.5 at {40.25 -56.5} pos=[40.25,56.5] LabelGraphics={"text":"Café"}
mast "" 0.5 1
1-2 weight=1.5 Source=survey
2-mast
`}, {gexfFile, 1, ` creator=R&D
roof "Café" 0.25 0.5 pid=hall floor=3 floor at 5=4
hall "Hall <east>" 0.9 0.5 at {120 60} viz:color={"r":"1","g":"2","b":"3"}
mast "" 0.25 0.5
roof-hall weight=1.5
roof-mast id=e9
`}, {dotFile, 7, ` owner=R&D name=office
hall "Hall \"hall\"\neast" 0.9 0.5 at {120 60}
roof "Café" 0.5 0.5 label_html=<<b>Café</b>> floor=4
mast "" 0.5 1 floor=4
shed\ "" 0.5 0.5 floor=3
gate "" 0.5 1 floor=3
hall-roof cost=1.5
hall-mast cost=1.5
hall-shed\
roof-mast wired=true
roof-shed\ cost=1.5
mast-shed\ cost=1.5
shed\-gate
`}, {pajekFile, 2, ` name=R&D
1 "Hall <east>" 0.9 0.5 at {0.1 0.2} z=0.5 shape=box ic=Red
2 "Café" 0.5 0.5
3 "" 0.5 0.5
4 "Mast" 0.5 0.5
5 "" 0.5 0.5
1-2 relation=wired weight=1.5 l=a b
1-5 weight=2
2-3 relation=2
3-4
3-5 weight=-1
`}} {
		clean := fixture(c.name)
		for variant, text := range map[string]string{
			"clean": clean, "byte order mark": "\ufeff" + clean, "UTF-16": must(utf16.String(clean)), "no final newline": strings.TrimSpace(clean),
			"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		} {
			if g, err := read(c.name, text); err != nil {
				t.Errorf("%s: %v", variant, err)
			} else if got := listing(g); got != c.want || g.Cleanup().Directed != c.directed {
				t.Errorf("%s, %s: got %+v\n%swant\n%s", c.name, variant, g.Cleanup(), got, c.want)
			}
		}
		g := must(read(c.name, clean))
		requireSame(t, saveAndOpen(t, "a.graphml", g), g)
		requireSame(t, saveAndOpen(t, "a.gexf", g), g)
	}
}

func TestTheEncodingThatAFormatSpecifiesOrAFileDeclares(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.gml", "graph [ node [ id 0 label \"K\xf6ln\" ] ]", "Köln"},
		{"a.gml", `graph [ node [ id 0 label "Köln" ] ]`, "Köln"},
		{"a.dot", "graph { K\xf6ln; charset=latin1 }", "Köln"},
		{"a.dot", "graph { graph [\"charset\" = \"ISO-8859-1\"]; a [label=\"K\xf6ln\"] }", "Köln"},
		{"a.dot", "graph { charset=big5; a [label=\"\xa5\x78\xa5\x5f\"] }", "台北"},
		{"a.dot", "graph {\n// charset=latin1\nK\xf6ln }", "a.dot: line 3: the text is not UTF-8"},
	} {
		g, err := read(c.name, c.text)
		switch {
		case err != nil && err.Error() != c.want:
			t.Errorf("%q: %v", c.text, err)
		case err == nil && (g.Node(0).Name() != c.want || strings.Contains(save(t, "a.dot", g), "charset")):
			t.Errorf("%q: got %s", c.text, save(t, "a.dot", g))
		}
	}
}

func TestANoBreakSpaceSeparatesWords(t *testing.T) {
	for name, text := range map[string]string{"a.dot": "graph { 1 -- 2 }", "a.net": "*Vertices 2\n1 \"\"\n*Edges\n1 2"} {
		want := listing(must(read(name, text)))
		if got := listing(must(read(name, strings.ReplaceAll(text, " ", "\u00a0")))); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestATwoModeMatrix(t *testing.T) {
	if got := listing(must(read("a.net", "*vertices 3 1\n*matrix\n0 1"))); !strings.HasSuffix(got, "0.5\n1-3 weight=1\n") {
		t.Errorf("got %s", got)
	}
}

func TestDamageInOtherProgramsFormats(t *testing.T) {
	var crowd strings.Builder
	for i := range 5000 {
		fmt.Fprint(&crowd, " n", i)
	}
	for _, c := range []struct{ file, old, new, want string }{
		{gmlFile, "0.9", "1.2", `line 7: node "1": trust is 1.2`},
		{gmlFile, `target "mast"`, "target 7", `line 20: a link ends at "7"`},
		{gmlFile, `target "mast"`, "", "line 20: an edge needs exactly one target"},
		{gmlFile, "id 2", "id 1", `line 13: two nodes have the id "1"`},
		{gmlFile, `copy"`, "copy", `line 9: the quotes of "label" do not pair up`},
		{gmlFile, "resources 1 ]", "resources 1", "line 19: the [ of this node is not closed"},
		{gmlFile, "]\n]\n", "]\n", `line 4: the [ of "graph" is never closed`},
		{gmlFile, "]\n]\n", "]\n]]\n", "line 21: ] closes nothing"},
		{gmlFile, "trust 0.9", "trust", `line 10: "trust" needs a number`},
		{gmlFile, "trust 0.9", strings.Repeat("a [", 100), "line 10: nested deeper"},
		{gmlFile, "&#233;", "\x00", "line 17: the text is not UTF-8"},
		{gexfFile, "0.9", "1.2", `line 10: node "hall": trust is 1.2`},
		{gexfFile, `x="120"`, `x="far"`, `line 10: node "hall": its position`},
		{gexfFile, `target="mast"`, `target="must"`, `line 22: a link ends at "must"`},
		{gexfFile, "</edges>", "", "line 24: <edges> is closed by </graph>"},
		{gexfFile, `<node id="mast"/>`, "<nod/>", "line 18: <nod> is no part of GEXF"},
		{dotFile, "0.9", "1.2", `line 5: node "hall": trust is 1.2`},
		{dotFile, "cost=1.5", "cost=", `line 13: not valid DOT: unexpected "]"`},
		{dotFile, "\"\n}", "\"", "line 16: not valid DOT: unexpected end-of-file"},
		{dotFile, `"&D"`, `"&D`, "line 4: a quote is not closed"},
		{dotFile, "*/", "", "line 1: a comment is never closed"},
		{dotFile, "digraph", "graph", "line 11: -> belongs in a digraph"},
		{dotFile, "gate,", strings.Repeat("{", 100), "line 14: nested deeper"},
		{dotFile, "gate,", "{" + crowd.String() + "} -> {" + crowd.String() + "}", "line 14: the network is over the limit of 20,000,000 links"},
		{dotFile, "gate,", strings.Repeat("a,", 1_000_001), "line 14: one statement is over the limit"},
		{pajekFile, "0.9", "1.2", `line 4: node "1": trust is 1.2`},
		{pajekFile, `east>"`, "east>", "line 4: a quote is never closed"},
		{pajekFile, "Vertices 5", "Vertices 99999999999999999999999", "line 3: the network is over the limit of 1,000,000 nodes"},
		{pajekFile, "*Vertices 5", "", "line 4: not Pajek"},
		{pajekFile, "2 Café", "1 Café", "line 5: two vertices have the number 1"},
		{pajekFile, "3 4 -5", "3 6", `line 12: "6" is not a vertex`},
		{pajekFile, "2: 2 3", "2", "line 10: a link needs two vertices"},
		{pajekFile, "0 0 0 0 2", "0 2", "line 18: the matrix ends with 3 of its numbers missing"},
	} {
		_, err := read(c.file, strings.Replace(fixture(c.file), c.old, c.new, 1))
		if err == nil || !strings.HasPrefix(err.Error(), c.file+": "+c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestGEXFAndDOTLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := awkwardGraph(t)
		requireSame(t, saveAndOpen(t, "a.gexf", g), g)
		// DOT has no nested values, and no carriage return outside a label.
		if !strings.Contains(listing(g), "\r") {
			if got := listing(saveAndOpen(t, "a.dot", g)); got != listing(g) {
				t.Fatalf("got %q, want %q", got, listing(g))
			}
		}
	})
}

func TestNetworkXAndGraphvizReadLabelsAsText(t *testing.T) {
	labels := []string{`a" -- "b`, `<b>&amp;</b>`, `C:\new\N\`, "Café 😀", "node"}
	long := topology.Attr{Name: "key", Value: strings.Repeat("é", 20_000) + strings.Repeat("\\\n\"", 2000)}
	var b topology.Builder
	for i, label := range labels {
		n := topology.NewNode(label).At(topology.Point{X: float64(i), Y: 2})
		n.Label = label + "!"
		if err := b.AddLink(must(b.AddNode(n)), 0, topology.Attr{Name: "weight", Value: "2.5", Kind: topology.Real}, long); err != nil {
			t.Fatal(err)
		}
	}
	g, want := b.Graph(), strings.Join(labels, "!\n")+"!\n"
	requireSame(t, saveAndOpen(t, "a.gexf", g), g)
	requireSame(t, saveAndOpen(t, "a.dot", g), g)

	python := exec.Command(testenv.Python(t, "networkx"), "-X", "utf8", "-c", `
import sys, networkx as nx
g = nx.read_gexf(sys.stdin.buffer)
print(g.size("weight"), sum(a["viz"]["position"]["y"] for a in g.nodes.values()), *(a["label"] for a in g.nodes.values()), sep="\n")`)
	python.Stdin = strings.NewReader(save(t, "a.gexf", g))
	if got, err := python.CombinedOutput(); string(got) != "10.0\n-10.0\n"+want {
		t.Errorf("NetworkX found\n%s(%v)", got, err)
	}

	graphviz := exec.Command(testenv.Tool(t, "dot"), "-Tjson")
	graphviz.Stdin = strings.NewReader(save(t, "a.dot", g))
	var drawing struct {
		Objects []struct {
			Steps []struct{ Text string } `json:"_ldraw_"`
		}
		Edges []struct{}
	}
	if err := json.Unmarshal(must(graphviz.Output()), &drawing); err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, node := range drawing.Objects {
		got += node.Steps[len(node.Steps)-1].Text + "\n"
	}
	if got != want || len(drawing.Edges) != g.Links() {
		t.Errorf("Graphviz drew %d links and\n%s", len(drawing.Edges), got)
	}
}

func TestFilesThatOtherProgramsWrite(t *testing.T) {
	const script = `
import igraph, networkx as nx
g = nx.karate_club_graph()
nx.set_node_attributes(g, 0.75, "trust")
nx.write_gml(g, "nx.gml"); nx.write_gexf(g, "nx.gexf"); nx.write_gexf(g, "old.gexf", version="1.1draft")
nx.set_node_attributes(g, "0.75", "trust")
nx.write_pajek(g, "nx.net")
i = igraph.Graph.Famous("Zachary")
i.vs["trust"], i.vs["name"] = 0.75, ['Café "%d"' % v.index for v in i.vs]
i.write_gml("igraph.gml"); i.write_dot("igraph.dot")
i.vs["id"] = i.vs["name"]
i.write_pajek("igraph.net")`
	dir := t.TempDir()
	for _, command := range []*exec.Cmd{
		exec.Command(testenv.Python(t, "igraph, networkx"), "-c", script),
		exec.Command(testenv.Tool(t, "dot"), "-Txdot", "-o", "drawn.gv", "igraph.dot"),
	} {
		command.Dir = dir
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	for _, name := range []string{"nx.gml", "nx.gexf", "old.gexf", "nx.net", "igraph.gml", "igraph.dot", "igraph.net", "drawn.gv"} {
		g := must(read(name, string(must(os.ReadFile(filepath.Join(dir, name))))))
		want := figures{Nodes: 34, Links: 78, Components: 1, Triangles: 45, Clustering: 0.570638}
		if name == "drawn.gv" {
			want.Placed = 34
		}
		// igraph leaves attributes out of Pajek.
		if got := figuresOf(g); got != want || g.Node(0).Trust != 0.75 && name != "igraph.net" {
			t.Errorf("%s: got %+v and %+v", name, got, g.Node(0))
		}
		if label := g.Node(0).Label; !slices.Contains([]string{"0", `Café "0"`}, label) {
			t.Errorf("%s: the label is %q", name, label)
		}
	}
}

func FuzzGEXF(f *testing.F)  { fuzz(f, gexfFile) }
func FuzzDOT(f *testing.F)   { fuzzIntoJSON(f, dotFile) }
func FuzzGML(f *testing.F)   { fuzzIntoJSON(f, gmlFile) }
func FuzzPajek(f *testing.F) { fuzzIntoJSON(f, pajekFile) }

// fuzzIntoJSON is fuzz for a format that can be read with text that it cannot be written with.
func fuzzIntoJSON(f *testing.F, name string) {
	f.Add(fixture(name))
	f.Fuzz(func(t *testing.T, text string) {
		g, err := read(name, text)
		if err != nil && strings.Contains(err.Error(), "\n") {
			t.Fatalf("unclear error %q", err)
		}
		if err == nil && g.Len() < 1000 && !json.Valid([]byte(save(t, "a.json", g))) {
			t.Fatalf("%s cannot be saved", listing(g))
		}
	})
}

func BenchmarkOtherProgramsFormats(b *testing.B) {
	g := shapes.Field(100_000)
	gml, pajek := []byte("graph [\n"), fmt.Appendln(nil, "*Vertices", g.Len())
	for i := range g.Len() {
		gml, pajek = fmt.Appendf(gml, "node [ id %d x %[1]d y 1 ]\n", i), fmt.Appendln(pajek, i+1, "a", i, 1)
	}
	pajek = append(pajek, "*Edges\n"...)
	for from, to := range g.AllLinks() {
		gml, pajek = fmt.Appendf(gml, "edge [ source %d target %d ]\n", from, to), fmt.Appendln(pajek, from+1, to+1)
	}
	for name, file := range map[string][]byte{
		gmlFile: append(gml, ']'), pajekFile: pajek, gexfFile: []byte(save(b, gexfFile, g)), dotFile: []byte(save(b, dotFile, g)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(format.Read(name, bytes.NewReader(file)))
			}
			b.ReportMetric(float64(g.Links()), "links")
		})
	}
}
