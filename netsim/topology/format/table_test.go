package format_test

import (
	"fmt"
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
		"1,2\n2E+00,3\n":                  `line 2: the ids "2" and "2E+00"`,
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

func TestAFirstRowOfUnknownWords(t *testing.T) {
	late := strings.Repeat("1,2\n", 150)
	for text, want := range map[string]string{
		"alpha,beta\n1,2\n":                           "1 of 2",
		"alpha,beta\n1,2\n2,3\n":                      "2 of 3",
		"alpha,beta\n10.0.0.1,10.0.0.2\n":             "1 of 2",
		"Router A,Router B\nr1,r2\nr2,r3\n":           "2 of 3",
		"Router B;Router A\nOslo;Bergen\n":            "1 of 2",
		"host1 host2\nann bob\nhost1 host2\nbob cy\n": "2 of 3",
		"from_town,to_town,by\nElm,Oak,bus\n":         "1 of 2",
		"n,Site A,Site B\n1,ann,bob\n2,bob,cy\n":      "2 of 3",
		"Router A,Router B\nRouter C,Router D\n":      "2 of 4",
		"s1,s2\nr1,r2\nr2,r3\n":                       "3 of 5",
		"host1,host2\nr1,r2\n":                        "could be a header or a link",
		"n1,n2\nn3,n4\n":                              "2 of 4",
		"a b\nc d\nd e\n":                             "3 of 5",
		"ann,bob\ncy,di\ndi,ed\n":                     "3 of 5",
		"person,friend\nfriend,ann\n":                 "2 of 3",
		"r17,s20\nann,bob\n":                          "2 of 4",
		"host1,host2\n" + late + "x,y\nhost2,1\n":     "4 of 6",
		"person,friend\nann,bob\nbob,cy\n":            `line 1: "person, friend" could be a header or a link`,
		"# note\nalpha,beta\nr1,r2\n":                 `line 2: "alpha, beta" could be a header or a link`,
		"id,person,friend\n1,ann,bob\n2,bob,cy\n":     "must name both ends",
		"time,class,service\n0.1,gold,2\n0.4,tin,1\n": `the column "time" holds no nodes`,
		"class,Time (s)\ngold,noon\n":                 `the column "Time (s)" holds no nodes`,
		"2024-05-01T10:00:00Z,gold\n":                 "looks like a log",
		"h1 - - [03/Jul/1995:13:50:40 -0400] 200\n":   "looks like a log",
	} {
		if got := linksOfNodes(text); !strings.Contains(got, want) {
			t.Errorf("%.60q: got %s, want %s", text, got, want)
		}
	}
}

// linksOfNodes counts what a table holds, or says why it is refused.
func linksOfNodes(text string) string {
	g, err := read("a.csv", text)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%d of %d", g.Links(), g.Len())
}

func TestAnEdgeListThatResemblesAnotherTable(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\ny,z\n":                       "2 of 3",
		"a,b\nx,y\n":                       "2 of 4",
		"a b\nb x\ny x\ny a\n":             "4 of 4",
		"w,x,1\nx,y,2\ny,w,3\n":            "3 of 3",
		"x,y\n1,2\n3,4\n":                  "0 of 2",
		"x,y\nm,m\n1,2\n":                  `line 2: node "1": x: "m" is not a number`,
		"x,y,\n1,2\n3,4\n":                 "0 of 2",
		"x,y\n1m,2m\n":                     `line 2: node "1": x: "1m" is not a number`,
		"time,money\nmoney,power\n":        "2 of 3",
		"date,fig,3\nplum,pear,4\n":        "2 of 4",
		"4400-12-3456,a\n4400-12-3457,a\n": "2 of 3",
		"_c0,_c1,_c2\na,b,7\nb,c,8\n":      "2 of 3",
		"id,friend,calls\n1,2,7\n1,3,8\n":  "2 of 3",
		"id,friend,weight\n1,2,7\n2,3,8\n": "2 of 3",
	} {
		if got := linksOfNodes(text); got != want && !strings.HasSuffix(got, ": "+want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestARowOfUnitsIsNoLink(t *testing.T) {
	for text, want := range map[string]string{
		"Source,Target,Length\n-,-,km\na,b,1\nb,c,2\n":           "2 of 3",
		"Source,Target,Length\n,,km\na,b,1\nb,c,2\n":             "2 of 3",
		"Length,Source,Target\nkm,id,id\n1,a,b\n2,b,c\n":         "2 of 3",
		"Source,Target\nid,id\n1,2\n2,3\n":                       "2 of 3",
		"Source,Target,Length\n(from),(to),(km)\na,b,1\nb,c,2\n": "2 of 3",
		"Source,Target,Length\ngw,hub,n/a\n1,2,1\n2,3,2\n":       "3 of 5",
		"Source,Target,Length\nd,e,n/a\na,b,1\nb,c,2\n":          "3 of 5",
		"Source,Target\ngw,hub\n1,2\n2,3\n":                      "3 of 5",
	} {
		if got := linksOfNodes(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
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
