package format_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func read(name, text string) (*topology.Graph, error) {
	return format.Read(name, strings.NewReader(text))
}

func fixture(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

// listing spells out a graph, a line for each node and link. It leaves out markup.
func listing(g *topology.Graph) string {
	var out strings.Builder
	attrs := func(as []topology.Attr) {
		for _, a := range as {
			if a.Kind != topology.XML {
				fmt.Fprintf(&out, " %s=%s", a.Name, a.Value)
			}
		}
		out.WriteString("\n")
	}
	attrs(g.Attrs())
	for i := range int32(g.Len()) {
		n := g.Node(i)
		fmt.Fprintf(&out, "%s %q %v %v", n.ID, n.Label, n.Trust, n.Resources)
		if n.Placed {
			fmt.Fprintf(&out, " at %v", n.Pos)
		}
		attrs(n.Attrs)
	}
	for a, b := range g.AllLinks() {
		fmt.Fprintf(&out, "%s-%s", g.Node(a).ID, g.Node(b).ID)
		attrs(g.LinkAttrs(a, b))
	}
	return out.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, want := range map[string]string{
		"office.graphml": ` owner=R&D
hall "Hall <east>" 0.9 0.5 at {120 60}
roof "Café" 0.25 0.5 at {40.25 -56.5} floor=3 Latitude=56.5 Longitude=40.25
mast "" 0.25 0.5
hall-roof wired=true
roof-mast id=e9
`,
		"office.json": ` owner=R&D
hall "Hall <east>" 0.9 0.5 at {120 60}
7 "Café" 0.5 0.5 at {40.25 -56.5} name=Café pos=[40.25,56.5] radios=[{"band":5}]
mast "" 0.5 1
hall-7 wired=true
7-mast cost=1.5
`} {
		clean := fixture(name)
		variants := map[string]string{
			"clean":            clean,
			"byte order mark":  "\ufeff" + clean,
			"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
			"no final newline": strings.TrimSpace(clean),
			"UTF-16":           must(utf16.String(strings.Replace(clean, "UTF-8", "UTF-16", 1))),
			"decimal comma":    strings.NewReplacer(">0.9<", "> 0,9 <", " 0.9,", ` "0,9",`).Replace(clean),
			"letter case":      strings.NewReplacer(`"label"`, `"Label"`, `"source"`, `"Source"`, `"nodes"`, `"Nodes"`).Replace(clean),
		}
		if name == "office.graphml" {
			variants["Latin-1"] = must(charmap.ISO8859_1.NewEncoder().String(strings.Replace(clean, "UTF-8", "ISO-8859-1", 1)))
		}
		for variant, text := range variants {
			g, err := format.Read(strings.ToUpper(name), iotest.OneByteReader(strings.NewReader(text)))
			if err != nil {
				t.Errorf("%s: %v", variant, err)
			} else if got := listing(g); got != want {
				t.Errorf("%s, %s: got\n%swant\n%s", name, variant, got, want)
			}
		}
	}
}

func TestCleanupIsCounted(t *testing.T) {
	want := topology.Cleanup{SelfLoops: 1, Duplicates: 1, Directed: 2, PassedOver: feature.Groups}
	if got := must(read("a.graphml", fixture("office.graphml"))).Cleanup(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSpellingsOfAPosition(t *testing.T) {
	for _, position := range []string{
		`"x": 1.5, "y": -2`, `"X": "1,5", "Y": "-2"`, `"lng": 1.5, "lat": 2`,
		`"pos": [1.5, 2, 9]`, `"pos": ["1.5", "2"]`, `"pos": "(1.5, 2)"`,
	} {
		n := must(read("a.json", `{"links": [], "nodes": [{`+position+`}]}`)).Node(0)
		if !n.Placed || n.Pos != (topology.Point{X: 1.5, Y: -2}) {
			t.Errorf("%s: got %+v", position, n)
		}
	}
}

func TestWhatTheEndOfALinkRefersTo(t *testing.T) {
	for _, c := range []struct{ nodes, source, target, want string }{
		{`{"id":2},{"id":1},{"id":0}`, `0`, `1`, "1-0"},
		{`{"id":"2"},{"id":"1"},{"id":"0"}`, `0`, `1`, "1-0"},
		{`{"id":"a"},{"id":"0"},{"id":"c"}`, `0`, `2`, "a-c"},
		{`{"name":"a"},{"name":"b"},{"name":"c"}`, `1`, `2`, "1-2"},
		{`{"name":"a"},{"name":"b"},{"name":"c"}`, `"a"`, `"c"`, "0-2"},
		{`{"id":[0, 1]},{"id":[1, 1]}`, `[0,1]`, `[1, 1]`, "[0,1]-[1,1]"},
		{`"a","b"`, `{"id":"a","index":0}`, `{"index":1}`, "a-b"},
		{`{"id":9007199254740993},{"id":9007199254740992}`, `9007199254740993`, `9007199254740992`, "9007199254740993-9007199254740992"},
	} {
		g, err := read("a.json", fmt.Sprintf(`{"nodes":[%s],"links":[{"source":%s,"target":%s}]}`, c.nodes, c.source, c.target))
		if err != nil {
			t.Errorf("%+v: %v", c, err)
		} else if !strings.HasSuffix(listing(g), "\n"+c.want+"\n") {
			t.Errorf("%+v: got%s", c, listing(g))
		}
	}
}

func TestADamagedFileGetsItsLineAndCause(t *testing.T) {
	const xml, json = "office.graphml", "office.json"
	for _, c := range []struct{ file, old, new, want string }{
		{xml, ">0.9<", ">1.2<", `line 14: node "hall": trust is 1.2`},
		{xml, ">0.9<", ">high<", `line 14: node "hall": trust is "high"`},
		{xml, `<node id="mast"/>`, `<node id="hall"/>`, `line 24: two nodes have the id "hall"`},
		{xml, `<node id="mast"/>`, `<node/>`, "line 24: a node has no id"},
		{xml, `target="hall"`, `target="hal"`, `line 28: a link ends at "hal"`},
		{xml, `target="hall"`, ``, "line 28: an <edge> has no target"},
		{xml, "R&amp;D", "R&D", "line 12: not valid XML"},
		{xml, "Café", "Caf\xe9", "line 19: not valid XML: invalid UTF-8"},
		{xml, "3</data>", "3</date>", "line 20: <data> is closed by </date>"},
		{xml, "\n</graphml>\n", "", "line 30: the file ends before </graphml>"},
		{xml, "</graphml>", "<graph/></graphml>", "line 31: a second <graph>"},
		{xml, "</graphml>", `<node id="z"/></graphml>`, "line 31: <node> cannot be inside <graphml>"},
		{xml, `<node id="mast"/>`, "<hyperedge/>", "line 24: a <hyperedge>"},
		{xml, "Café", strings.Repeat("<a>", 100), "line 19: nested deeper than the limit of 100"},
		{xml, "<graphml", "<gexf", "line 2: it begins with <gexf>, so its name must end in .gexf"},
		{json, "0.9", "-1", `line 8: node "hall": trust is -1`},
		{json, `"target": "mast"`, `"target": "must"`, `line 5: a link ends at "must"`},
		{json, `"target": "mast"`, `"to": "mast"`, `line 5: a link needs a "source" and a "target"`},
		{json, `"id": "mast"`, `"id": null`, "line 10: a node has no id"},
		{json, `"pos"`, "\n\npos", "line 11: not valid JSON"},
		{json, "60},", "60}", "line 9: not valid JSON"},
		{json, "1}}\n", "1}},\n", "line 10: not valid JSON"},
		{json, `  "nodes"`, `  nodes`, "line 7: not valid JSON"},
		{json, "Café", "Caf\xe9", "line 9: the text is not UTF-8"},
		{json, "\n  ]\n}\n", "", "line 10: the file ends before"},
		{json, "]\n}\n", "]\n}\n{}", "line 13: more follows"},
		{json, `"R&D"`, strings.Repeat("[", 101) + strings.Repeat("]", 101), "line 2: nested deeper than the limit of 100"},
		{json, `"R&D"`, strings.Repeat("[", 20_000), "line 2: nested deeper than the limit of 100"},
		{json, `"edges"`, `"adjacency"`, `JSON with no list of "links" or "edges" is a format that`},
	} {
		_, err := read(c.file, strings.Replace(fixture(c.file), c.old, c.new, 1))
		if err == nil || !strings.HasPrefix(err.Error(), c.file+": "+c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	if err := format.CheckSize("a.json", 1<<30+1); err == nil || format.CheckSize("a.json", 1<<30) != nil {
		t.Errorf("the limit is not 1 GiB: %v", err)
	}
}

func FuzzGraphML(f *testing.F)  { fuzz(f, "office.graphml") }
func FuzzNodeLink(f *testing.F) { fuzz(f, "office.json") }

// fuzz requires that a file is either refused in one line, or survives being saved.
func fuzz(f *testing.F, name string) {
	f.Add(fixture(name))
	f.Fuzz(func(t *testing.T, text string) {
		g, err := read(name, text)
		if err != nil {
			if _, ok := errors.AsType[*format.Error](err); !ok || strings.Contains(err.Error(), "\n") {
				t.Fatalf("unclear error %q", err)
			}
			return
		}
		again := saveAndOpen(t, name, g)
		if again.Len() != g.Len() || again.Links() != g.Links() {
			t.Fatalf("%s became %s", listing(g), listing(again))
		}
	})
}
