package editor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (s *user) file(name, content string) string {
	path := filepath.Join(s.t.TempDir(), name)
	must(s.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (s *user) open(path string) {
	s.Open(path)
	s.d.Settle()
}

func (s *user) asking() bool { return s.d.Window.Canvas().Overlays().Top() != nil }

// answer presses a button of the dialog that is showing.
func (s *user) answer(text string) {
	s.t.Helper()
	for _, o := range test.LaidOutObjects(s.d.Window.Canvas().Overlays().Top()) {
		if b, ok := o.(*widgets.Button); ok && b.Text == text {
			test.Tap(b)
			s.d.Settle()
			return
		}
	}
	s.t.Fatalf("no button says %s", text)
}

func TestOnlyAFileThatReadsBackWholeCountsAsSaved(t *testing.T) {
	whole := map[string]bool{".graphml": true, ".json": true, ".gexf": true, ".dot": true}
	for _, f := range exportFormats() {
		s, path, saved := newUser(t), filepath.Join(t.TempDir(), "-drawn"+f.extension), false
		s.Select(0)
		s.Rate("gate <&>", 0.9, 0.5)
		drawn := contents(s.Graph())
		s.saveTo(path, func() { saved = true })
		s.d.Settle()
		if _, err := os.Stat(path); err != nil || saved != whole[f.extension] || saved == s.Unsaved() ||
			saved == (len(s.d.Errors) > 0) {
			t.Fatalf("%s: %v; saved: %v; errors: %v", f.name, err, saved, s.d.Errors)
		}
		if saved {
			if s.open(path); !slices.Equal(contents(s.Graph()), drawn) {
				t.Errorf("%s reopens as %q", f.name, contents(s.Graph()))
			}
		}
	}
}

func TestAnExportIsOfTheDrawingAndIsNeitherASaveNorAResult(t *testing.T) {
	s, path := newUser(t), filepath.Join(t.TempDir(), "copy.gexf")
	s.row(3)
	s.exportTo(path)
	s.d.Settle()
	back, err := netcmd.Source{File: path}.Load(t.Context(), s.d.Env)
	if must(t, err); back.Len() != 3 || !s.Unsaved() || s.last.Result != nil {
		t.Errorf("%d nodes were exported; the last result is of %v; unsaved: %v", back.Len(), s.last.Action, s.Unsaved())
	}
}

func TestSaveDoesNotReplaceAFileThatHoldsMore(t *testing.T) {
	const directed = "digraph { a -> b; b -> a; b -> b } // mine"
	s := newUser(t)
	path := s.file("net.dot", directed)
	if s.open(path); !strings.Contains(s.d.LastStatus, "1 self-loop") || !strings.Contains(s.d.LastStatus, "1 duplicate") {
		t.Errorf("the status is %q", s.d.LastStatus)
	}
	s.Save(func() {})
	s.d.Settle()
	if now, _ := os.ReadFile(path); string(now) != directed || !s.asking() {
		t.Errorf("the file now holds %s", now)
	}
}

func TestUnsavedWorkSurvivesBadFilesAndUnansweredQuestions(t *testing.T) {
	s := newUser(t)
	s.row(2)
	edited := s.Graph()
	s.open(s.file("bad.json", `{"nodes":[`))
	s.saveTo(filepath.Join(t.TempDir(), "net.unknown"), func() { t.Error("saved in no known format") })
	s.open(s.file("good.dot", "graph { a -- b }"))
	if len(s.d.Errors) != 2 || s.Graph() != edited || !s.Unsaved() || !s.asking() {
		t.Errorf("errors: %v; unsaved: %v", s.d.Errors, s.Unsaved())
	}
}

func TestATableOfPositionsAsksForARangeAndTakesRatings(t *testing.T) {
	s := newUser(t)
	const rows = "a 0 0\nb 1.5 0\nc 3 0\nd 90 0\n"
	for _, header := range []string{"", "id x y\n"} {
		s.row(0)
		if s.open(s.file("motes.txt", header+rows)); header == "" {
			s.answer("Open")
		}
		s.d.Window.Canvas().Focused().(*widgets.Entry).SetText("1,6")
		s.answer("Link")
		s.expect(4, 2)
	}
	s.commands.joinRatings(s.file("ratings.csv", "id,label,trust\nb,Gate,0.9\n"))
	s.d.Settle()
	if b := s.Graph().Node(1); b.Label != "Gate" || b.Trust != 0.9 || len(s.d.Errors) > 0 {
		t.Errorf("b is %v; errors: %v", b, s.d.Errors)
	}
	if s.Undo(); s.Graph().Node(1).Trust != topology.DefaultRating {
		t.Error("the ratings were not undone")
	}
}

func TestTheGeneratorsFormRunsNetGenerate(t *testing.T) {
	s := newUser(t)
	s.askGenerator()
	nodes := s.d.Window.Canvas().Focused().(*widgets.Entry)
	nodes.SetText("2000000")
	if s.answer("Generate"); !s.asking() || len(s.d.Errors) > 0 {
		t.Fatalf("too many nodes closed the form; errors: %v", s.d.Errors)
	}
	nodes.SetText("100")
	s.answer("Generate")
	if s.Graph().Len() != 100 || s.last.Result.(*netcmd.GenerateResult).Nodes != 100 || s.doc.inPlace {
		t.Errorf("%v made %d nodes; errors: %v", s.last.Action, s.Graph().Len(), s.d.Errors)
	}
}

func TestTheFileOfACommandKeepsMeaningItsDrawing(t *testing.T) {
	s := newUser(t)
	var paths []string
	for nodes := range 3 {
		s.row(nodes + 1)
		s.WithFile(func(path string) { paths = append(paths, path) })
		s.d.Settle()
	}
	for i := range 3 {
		g, err := netcmd.Source{File: paths[i]}.Load(t.Context(), s.d.Env)
		if must(t, err); g.Len() != i+1 {
			t.Errorf("the file of drawing %d has %d nodes", i+1, g.Len())
		}
	}
}

func TestRealFilesAreSavedAndReopenedWithoutLoss(t *testing.T) {
	for _, name := range strings.Fields(`abilene.graphml asoiaf.csv colorwheel.gv germany50.json happiness.gv interoute.gml
lesmis.gexf miserables.json ninux.json smallinternet.graphml usair97.net`) {
		s, path := newUser(t), filepath.Join(t.TempDir(), "saved.graphml")
		s.open(testenv.Corpus(t, "topologies/"+name))
		opened := s.Graph()
		s.saveTo(path, func() { s.Open(path) })
		s.d.Settle()
		if gone := format.LeftOut(opened, s.Graph()); len(gone) > 0 || len(s.d.Errors) > 0 || s.Graph() == opened {
			t.Errorf("%s loses %v; errors: %v", name, gone, s.d.Errors)
		}
	}
}

func TestSaveKeepsTheGroupsOfAGraphMLFile(t *testing.T) {
	const grouped = `<graphml><graph edgedefault="undirected">
<node id="floor"><graph edgedefault="undirected"><node id="a"/><node id="b"/></graph></node><edge source="a" target="b"/></graph></graphml>`
	s := newUser(t)
	path := s.file("site.graphml", grouped)
	s.open(path)
	s.expect(2, 1)
	s.drag(s.on(0), blank(5, 5))
	s.Save(func() {})
	s.d.Settle()
	if now, _ := os.ReadFile(path); string(now) != grouped || !s.asking() ||
		!strings.Contains(s.d.LastStatus, "would lose its groups") {
		t.Errorf("the status is %q, and the file holds %s", s.d.LastStatus, now)
	}
}

func TestSaveKeepsWhatAnotherProgramHasWritten(t *testing.T) {
	const theirs = `<graphml><graph edgedefault="undirected"><node id="a"/><node id="theirs"/></graph></graphml>`
	s := newUser(t)
	path := s.file("site.graphml", `<graphml><graph edgedefault="undirected"><node id="a"/></graph></graphml>`)
	s.open(path)
	must(t, os.WriteFile(path, []byte(theirs), 0o600))
	s.Save(func() {})
	s.d.Settle()
	if now, _ := os.ReadFile(path); string(now) != theirs || !s.asking() {
		t.Errorf("the file holds %s", now)
	}
}

func TestAMadeUpPositionLinksNothingAndIsNotSaved(t *testing.T) {
	s, saved := newUser(t), filepath.Join(t.TempDir(), "saved.graphml")
	s.open(s.file("site.json", `{"nodes": [{"id": "a", "x": 0, "y": 0}, {"id": "b", "x": 9, "y": 0}, {"id": "c", "x": 0, "y": 9}, {"id": "lost"}],
		"edges": [{"source": "a", "target": "lost"}]}`))
	s.commands.useRange(topology.Length{Value: 1000})
	s.d.Settle()
	s.expect(4, 3+1)
	s.saveTo(saved, func() {})
	s.d.Settle()
	back, err := netcmd.Source{File: saved, Radius: topology.Length{Value: 1000}}.Load(t.Context(), s.d.Env)
	if must(t, err); back.Links() != 4 || back.Placed() != 3 || !s.Graph().Node(3).Sketched {
		t.Errorf("the file has %d links and %d positions; the drawing has %+v", back.Links(), back.Placed(), s.Graph().Node(3))
	}
}
