package format_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/netsim/topology"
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
		"Source,Type,n\na,x,1\na,x,2\n":   "which columns are a link's ends",
		"id,x,y\n1,1,2\nend\n":            "line 3: the row has no position",
		"id,x,y\n1,1,2\nTotal,1,2\n":      "line 3: this looks like a row of totals",
		"id,x,y\na,1,2\nb,2,2\nTotal,3,4": "line 4: this looks like a row of totals",
		"1,\u00e9\n2,e\u0301\n":           `line 2: the ids "\u00e9" and "e\u0301"`,
		"":                                "no rows",
		"1 10 20\n2 30 40\n":              "id, x and y, or source, target and weight",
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

func TestWhatIsCertainOfAFirstRow(t *testing.T) {
	late := strings.Repeat("1,2\n", 150)
	for text, want := range map[string]string{
		"alpha,beta\n1,2\n":                       "1 of 2",
		"alpha,beta\n1,2\nalpha,beta\n2,3\n":      "2 of 3",
		"alpha,beta\n10.0.0.1,10.0.0.2\n":         "1 of 2",
		"10.0.0.1,10.0.0.2\nann,bob\n":            "2 of 4",
		"ann,bob\n":                               "1 of 2",
		"person,friend\nfriend,ann\n":             "2 of 3",
		"host1,host2\n" + late + "x,y\nhost2,1\n": "4 of 6",
	} {
		if got := linksOfNodes(text); got != want {
			t.Errorf("%.60q: got %s, want %s", text, got, want)
		}
	}
}

func TestWhatIsInDoubtIsAskedWithAPreview(t *testing.T) {
	for text, want := range map[string]string{
		"person,friend\nann,bob\nbob,cy\n":            `line 1: "person, friend" could be a header or a link`,
		"ann,bob\ncy,di\n":                            `line 1: "ann, bob" could be a header or a link`,
		"# note\nRouter A,Router B\nr1,r2\n":          `line 2: "Router A, Router B" could be a header or a link`,
		"time,service\n0.1,2\n0.4,1\n":                "could be a header or a link",
		"id,person,friend\n1,ann,bob\n2,bob,cy\n":     `the header "id, person, friend" does not say`,
		"time,class,service\n0.1,gold,2\n0.4,tin,1\n": "does not say",
		",u,v\n0,a,b\n1,b,c\n":                        `the header ", u, v" does not say`,
		",0,1\n0,1,2\n1,2,3\n2,3,1\n":                 "does not say",
		"5,2,0,0\n1,5,1,0\n0,1,5,2\n0,0,2,5\n":        "a list of links, or a matrix",
		"0,1,0,0\n1,0,?,0\n0,1,0,1\n0,0,1,0\n":        "a list of links, or a matrix",
		"0,1,0,\n1,0,1,\n0,1,0,\n0,0,1,\n":            "a list of links, or a matrix",
		",1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n":         "a list of links, or a matrix",
		"2024-05-01T10:00:00Z,gold\n":                 "looks like a log",
		"h1 - - [03/Jul/1995:13:50:40 -0400] 200\n":   "looks like a log",
		"1 10 20\n2 30 40\n":                          "could be id, x and y",
	} {
		_, err := read("a.csv", text)
		doubt, asked := errors.AsType[*format.ColumnsError](err)
		if !asked || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		} else if rows := strings.Count(text, "\n") - strings.Count(text, "#"); len(doubt.Rows) != rows {
			t.Errorf("%q: the preview is %q", text, doubt.Rows)
		}
	}
}

func TestChosenColumns(t *testing.T) {
	const cables = "Cables\n\nNo;Site A;Site, B;km\n1;ann;bob;2,5\n2;bob;cy;3\n"
	for _, c := range []struct{ columns, text, want string }{
		{"source=site_a,target=Site, B", cables, "ann-bob No=1 km=2.5\nbob-cy No=2 km=3\n"},
		{"source=2,target=3", cables, "ann-bob No=1 km=2.5\nbob-cy No=2 km=3\n"},
		{"source=2,target=3", "No,A,B\n1,x,y\n2,y,z\n", "x-y No=1\ny-z No=2\n"},
		{"source=1,target=2,header=yes", "ann,bob\nbob,cy\n", "0.5\nbob-cy\n"},
		{"source=1,target=2,header=no", "from,to\n1,2\n2,3\n", "from-to\n1-2\n2-3\n"},
		{"source=1,target=2", "1 10 20\n2 30 40\n", "1-10 weight=20\n2-30 weight=40\n"},
		{"source=a,target=b", "Source,Target,a,b\n1,2,3,4\n", "3-4 Source=1 Target=2\n"},
		{"id=3,x=1,y=2", "10 20 a\n30 40 b\n", `b "" 0.5 0.5 at {30 40}`},
		{"id=mast,lon=E,lat=N", "x,y,mast,N,E\n1,2,a,50,8\n", `a "" 0.5 0.5 at {8 -50} column1=1 column2=2 lat=50 lon=8`},
		{"source=Site C,target=km", cables, `no column is called "Site C"; the first row is "No, Site A, Site, B, km"`},
		{"source=2,target=5", cables, "there is no column 5; they are numbered from 1 to 4"},
		{"source=2,target=Site A", cables, "column 2 is chosen twice"},
		{"source=1", cables, "give source and target"},
		{"source=1,target=2,x=3", cables, "give source and target"},
		{"source=1,source=2", cables, "source is given twice"},
		{"source=a,target=b,header=no", cables, "give the columns by number"},
		{"source=1,target=2,header=1", cables, "header is yes or no"},
	} {
		var options, again format.Options
		var g *topology.Graph
		err := options.Columns.UnmarshalText([]byte(c.columns))
		if err == nil {
			if err := again.Columns.UnmarshalText(must(options.Columns.MarshalText())); err != nil || again != options {
				t.Errorf("%s came back as %+v: %v", c.columns, again, err)
			}
			g, err = options.Read("a.csv", strings.NewReader(c.text))
		}
		if got := outcomeOf(g, err); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.columns, got, c.want)
		}
	}
}

func TestAdjacencyMatrices(t *testing.T) {
	const path = "0.5\na-b\nb-c\n"
	for text, want := range map[string]string{
		";a;b;c\na;0;1;0\nb;1;0;1\nc;0;1;0\n":                path,
		"Masts\n\nnode,a,b,c\na,,1,\nb,1,,1\nc,,1,\n":        path,
		"  a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n":               path,
		",a,b,c\nc,0,1,0\na,0,1.0,0\nb,1,0,1\n":              path,
		"a,b,c\n0,1,0\n1,0,1\n0,1,0\n":                       path,
		"0 1 1\n1 0 0\n1 0 0\n":                              "0.5\n1-2\n1-3\n",
		",x,y\nx,0,1\ny,1,0\n":                               "0.5\nx-y\n",
		";a;b;c\na;-;2,5;0\nb;2,5;-;1\nc;0;1;-\n":            "a-b weight=2.5\nb-c weight=1\n",
		"0 3 0 0\n0 0 4 0\n0 0 0 5\n0 0 0 0\n":               "3-4 weight=5\n",
		"0,1,1,\n1,0,0,\n1,0,0,\n":                           "0.5\n1-2\n1-3\n",
		"0,2,0,0,\n2,0,0,0,\n0,0,0,3,\n0,0,3,0,\n":           "0.5\n1-2 weight=2\n3-4 weight=3\n",
		"-,1,1\n1,-,0\n1,0,-\n":                              "0.5\n1-2\n1-3\n",
		"0,1,2,3\n0,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n":      "0.5\n0-1\n1-2\n2-3\n",
		"5,1,0,0\n1,5,1,0\n0,1,5,2\n0,0,2,5\n":               "2-3 weight=1\n3-4 weight=2\n",
		"NaN,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n":             "a matrix that needs names for its rows and columns",
		"1 2 5 9\n2 3 7 9\n1 3 9 9\n3 4 1 9\n":               "3-4 column3=1 column4=9\n",
		"1 2 5\n2 3 7\n1 3 9\n":                              "1-2 weight=5\n1-3 weight=9\n2-3 weight=7\n",
		",a,b,c\na,0,1,0\nb,1,0,1\n":                         `3 columns and 2 rows: that of "c" is missing`,
		",a,b\na,0,1\nz,1,0\n":                               `line 3: the matrix has a row "z", and no such column`,
		",a,b\na,0,1\na,1,0\n":                               `line 3: the matrix has two rows "a"`,
		",a,b\na,0,1\nb,yes,0\n":                             `line 3: column 1 of the matrix: "yes" is not a number`,
		",a,b\na,0,NaN\nb,1,0\n":                             `line 2: column 2 of the matrix: "NaN" is not a number`,
		",a,a\na,0,1\n":                                      `two nodes have the id "a"`,
		strings.Repeat(strings.Repeat("0 ", 149)+"1\n", 150): "149-150\n",
	} {
		if got := outcomeOf(read("a.csv", text)); !strings.HasSuffix(got, want) {
			t.Errorf("%.80q: got %.400s, want %s", text, got, want)
		}
	}
	got := must(read("a.csv", ",a,b,c\na,1,1,1\nb,1,0,0\nc,0,0,0\n")).Cleanup()
	if got.Directed != 1 || got.SelfLoops != 1 || got.Duplicates != 0 {
		t.Errorf("got %+v", got)
	}
}

// outcomeOf spells out a graph, or says why there is none.
func outcomeOf(g *topology.Graph, err error) string {
	if err != nil {
		return err.Error()
	}
	return listing(g)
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
		"a,b\nx,y\ny,b\n":                  "3 of 4",
		"a b\nb x\ny x\ny a\n":             "4 of 4",
		"w,x,1\nx,y,2\ny,w,3\n":            "3 of 3",
		"x,y\n1,2\n3,4\n":                  "0 of 2",
		"x,y\nm,m\n1,2\n":                  `line 2: node "1": x: "m" is not a number`,
		"x,y,\n1,2\n3,4\n":                 "0 of 2",
		"x,y\n1m,2m\n":                     `line 2: node "1": x: "1m" is not a number`,
		"time,money\nmoney,power\n":        "2 of 3",
		"date,fig,3\nplum,pear,4\n":        "2 of 4",
		"4400-12-3456,a\n4400-12-3457,a\n": "2 of 3",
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
	f.Add(",a,b\na,0,1\nb,2,0\n")
	f.Add("0,1,2,\n0,1,0,\n1,0,1,\n0,1,0,\n")
	f.Add("id x y\n1 2,5 3\n")
	f.Add("Title\nSource,Target,Type,weight\na,\"b c\",Directed,1\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, chosen := range []format.Columns{
			{Source: "2", Target: "1", FirstRow: format.DataRow}, {ID: "a", X: "2", Y: "3"}, {Source: "1", Target: "3"},
		} {
			_, _ = format.Options{Columns: chosen}.Read("a.csv", strings.NewReader(text)) // it must not panic
		}
		g, err := read("a.csv", text)
		if doubt, asked := errors.AsType[*format.ColumnsError](err); asked && len(doubt.Rows[0]) < 2 {
			t.Fatalf("there is nothing to choose from in %q", doubt.Rows)
		}
		if err != nil {
			return
		}
		_, _ = format.JoinRatings(g, "a.csv", strings.NewReader(text)) // it must not panic
		if again := saveAndOpen(t, "a.csv", g); again.Links() != g.Links() {
			t.Fatalf("%s became %s", listing(g), listing(again))
		}
	})
}

func FuzzColumns(f *testing.F) {
	f.Add("source=Site, A,target=2,header=yes")
	f.Add("id=1,lat=N,lon=E")
	f.Fuzz(func(t *testing.T, text string) {
		var columns, again format.Columns
		if columns.UnmarshalText([]byte(text)) != nil {
			return
		}
		if err := again.UnmarshalText(must(columns.MarshalText())); err != nil || again != columns {
			t.Fatalf("%q is %+v, which came back as %+v: %v", text, columns, again, err)
		}
	})
}
