package format_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/netsim/topology/format"
)

func TestWhatTheColumnsOfATableMean(t *testing.T) {
	for text, want := range map[string]string{
		"Weight;TARGET;Type;Source\n0,5;b;Directed;a\n": "a-b Weight=0.5",
		",source,target,code\n0,a,b,007\n":              "a-b column1=0 code=007",
		"# FromNodeId\tToNodeId\n1\t2\n":                "1-2",
		"a b {}\nb c {'w': 1, 'v': 2}\n":                "b-c column3={'w': 1, 'v': 2}",
		"7 007\n0 00\n":                                 "7-007\n0-00",
		"1 2 0.5\n2 3 4\n":                              "2-3 weight=4",
		"ann,bob,3\nann,cy,4\n":                         "ann-cy weight=4",
		"person,friend,calls\na,b,3\na,c,4\n":           "a-c calls=4",
		"1 21,5 23\n2 24 20\n":                          `1 "" 0.5 0.5 at {21.5 23}`,
		"Y (m),Node ID,X (m),Trust\n2,a,1,90%\n":        `a "" 0.9 0.5 at {1 2}`,
	} {
		g, err := read("a.csv", text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := listing(g); !strings.Contains(got, "\n"+want+"\n") {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestATableThatCouldBeMisreadIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"1,2\n2.0,3\n":                    `line 2: the ids "2" and "2.0"`,
		"1,2.0\n2,3\n":                    `line 2: the ids "2.0" and "2"`,
		"Source,Type,n\na,x,1\na,x,2\n":   "both ends",
		"id,x,y\n1,1,2\nend\n":            "line 3: the row has no position",
		"id,x,y\n1,1,2\nTotal,1,2\n":      "line 3: this looks like a row of totals",
		"id,x,y\na,1,2\nb,2,2\nTotal,3,4": "line 4: this looks like a row of totals",
		"a,\u00e9\nb,e\u0301\n":           `line 2: the ids "\u00e9" and "e\u0301"`,
		"":                                "no rows",
		"1 10 20\n2 30 40\n":              "id, x and y, or source, target and weight",
		",a,b\na,0,1\nb,1,0\n":            "matrix",
		"0 1 1\n1 0 0\n1 0 0\n":           "matrix",
		"Source,Target\na,b\nc,\n":        "line 3: the row has no target",
		"1 1.5 2\n2 2.5 3\n3 x 4\n":       `line 3: node "3": x: "x" is not a number`,
		"id,x,y\na,1,2\nb,1,\n":           "line 3: node \"b\" has only one",
		"id,x,y\na,1,2\na,3,4\n":          "line 3: two nodes",
		"id,x,y\na,1,2\nb,1,5,2,5\n":      "line 3: the table has 3 columns",
	} {
		if _, err := read("a.txt", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestCSVKeepsIDsAndSaysWhatItLeavesOut(t *testing.T) {
	g := must(read("a.csv", "Source,Target,cost\n=cmd(),\"#1, \"\"x\"\"\",-2.5\n-7,\" pad\",\n"))
	requireSame(t, saveAndOpen(t, "a.csv", g), g)
	if text := save(t, "a.csv", g); !strings.Contains(text, "\n'=cmd(),") || !strings.Contains(text, ",-2.5\n-7,") {
		t.Errorf("wrote %s", text)
	}
	if left := format.LeftOut(g, saveAndOpen(t, "a.csv", g)); left != nil {
		t.Errorf("left out %v", left)
	}
	g = must(read("a.csv", "id,x,y,trust\na,1,2,1\n"))
	if left := format.LeftOut(g, saveAndOpen(t, "a.csv", g)); !slices.Equal(left, []string{"nodes with no links", "positions", "ratings"}) {
		t.Errorf("left out %v", left)
	}
}

func TestTheZoosJunctionsHaveNoName(t *testing.T) {
	g := must(read("a.json", `{"nodes": [{"id": 1, "label": "None", "hyperedge": 1}, {"id": 2, "label": "None"}], "links": []}`))
	if junction, town := g.Node(0).Name(), g.Node(1).Name(); junction != "1" || town != "None" {
		t.Errorf("got %s and %s", junction, town)
	}
}

func FuzzTable(f *testing.F) {
	f.Add("id x y\n1 2,5 3\n")
	f.Add("Title\nSource,Target,Type,weight\na,\"b c\",Directed,1\n")
	f.Fuzz(func(t *testing.T, text string) {
		g, err := read("a.csv", text)
		if err != nil {
			return
		}
		_, _ = format.JoinRatings(g, "a.csv", strings.NewReader(text)) // it must not panic
		if again := saveAndOpen(t, "a.csv", g); again.Links() != g.Links() {
			t.Fatalf("%s became %s", listing(g), listing(again))
		}
	})
}
