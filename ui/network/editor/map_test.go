package editor

import (
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

// town has three nodes 222 m apart on a meridian, and one with no position.
const town = `{"nodes": [
	{"id": "a", "lat": 60, "lon": 10, "mount": "roof", "clients": 12},
	{"id": "b", "lat": 60.002, "lon": 10, "mount": "street", "clients": 3},
	{"id": "c", "lat": 60.004, "lon": 10, "mount": "roof"},
	{"id": "d"}],
	"links": [{"source": "a", "target": "c", "kind": "wifi"}, {"source": "c", "target": "d", "kind": "vpn"}]}`

func (s *user) loadTown() {
	g, err := format.Read("test.json", strings.NewReader(town))
	must(s.t, err)
	s.Load(g, "", func() {})
	s.d.Settle()
}

func TestARangeInMetresFollowsADragOnTheMap(t *testing.T) {
	s := newUser(t)
	s.loadTown()
	s.commands.useRange(topology.Globe.Length(250))
	s.d.Settle()
	if g := s.Graph(); !g.Linked(0, 1) || !g.Linked(1, 2) || g.Linked(0, 2) || !strings.Contains(s.Title(), "250 m") {
		t.Fatalf("%s has %v", s.Title(), contents(g))
	}
	// A step to the east covers as much ground as the same step to the north.
	a, b := s.on(0).At, s.on(1).At
	s.drag(s.on(2), blank(a.X+a.Y-b.Y, a.Y))
	g := s.Graph()
	at, _ := g.Node(2).Coordinates()
	apart := topology.Globe.Distance(g.Node(0).Pos, at)
	if math.Abs(apart-222.4) > 0.5 || !g.Linked(0, 2) || g.Linked(1, 2) {
		t.Errorf("c is %v m from a, in %v", apart, contents(g))
	}
}

func TestTheLayoutIsAViewAndNoEdit(t *testing.T) {
	s := newUser(t)
	s.loadTown()
	onMap := s.on(0).At
	s.palette.arrange.Press() // which must not replace real coordinates
	s.d.Settle()
	s.drag(s.on(0), blank(500, 500))
	if s.Unsaved() || s.on(0).At.Sub(draw.Point{X: 500, Y: 500}).Length() > 1e-6 || s.canvas.Scene().Scaled {
		t.Fatalf("a is drawn at %v; unsaved: %v", s.on(0).At, s.Unsaved())
	}
	s.commands.deleteSelected()
	s.views.layOut()
	s.d.Settle()
	s.Undo()
	if gap := s.on(0).At.Sub(s.on(2).At).Length(); gap == 0 || gap > 100 {
		t.Errorf("a came back %v from its neighbour", gap)
	}
	s.tools.use(nodeTool)
	if s.Layout() != nil || s.on(0).At != onMap {
		t.Errorf("the Node tool left a at %v, and not at %v", s.on(0).At, onMap)
	}
}

func TestPositionsCanBeTakenForCoordinates(t *testing.T) {
	g, err := format.Read("xy.csv", strings.NewReader("id,x,y\nBerlin,13.4,52.52\nMunich,11.58,48.14\n"))
	must(t, err)
	change, err := ontoGlobe(g, 1)
	must(t, err)
	g = change.after.whole
	if km := g.Surface().Distance(g.Node(0).Pos, g.Node(1).Pos) / 1000; math.Abs(km-504) > 1 || g.Node(0).Pos.Y > 0 {
		t.Errorf("Berlin, at %v, is %v km from Munich", g.Node(0).Pos, km)
	}
}

// column returns what a table shows under a heading.
func column(table *Table, name string) string {
	table.Show()
	data := table.rows.Data()
	var cells []string
	for _, row := range table.rows.Rows() {
		cells = append(cells, data.Shown(row)[slices.Index(data.Header(), name)])
	}
	return strings.Join(cells, "|")
}

// set fills in the table's dialog, and returns what it finds wrong.
func (s *user) set(table *Table, field, name, value string) string {
	table.Show()
	b := table.newBulkEdit()
	b.form.Field(field).Type(name)
	b.form.Field("Value").Type(value)
	if b.form.Problem() == "" {
		b.apply()
		s.d.Settle()
	}
	return b.form.Problem()
}

func TestTheTableEditsWhatPassesTheFilterInOneStep(t *testing.T) {
	s := newUser(t)
	s.loadTown()
	table := NewTable(s.Editor)
	table.Show()
	table.rows.SortBy(slices.Index(table.rows.Data().Header(), "clients"))
	if got := column(table, "clients"); got != "3|12||" {
		t.Errorf("sorted, the clients are %s", got)
	}
	table.rows.SortBy(slices.Index(table.rows.Data().Header(), "clients"))
	if got := column(table, "clients"); got != "12|3||" {
		t.Errorf("sorted downwards, the clients are %s", got)
	}
	table.rows.Filter("roof")
	s.set(table, "Column", "Trust", "0,9")
	s.set(table, "Or a new one", "owner", "Ada")
	table.rows.Filter("")
	if got := column(table, "Trust") + " " + column(table, "owner"); got != "0.9|0.5|0.9|0.5 Ada||Ada|" {
		t.Errorf("got %s", got)
	}
	s.Undo()
	s.Undo()
	if s.Unsaved() {
		t.Error("two undos did not take back two edits")
	}
	for _, bad := range [][3]string{{"Column", "Trust", "2"}, {"Column", "lat", "95"}, {"Or a new one", "ID", "x"}} {
		if s.set(table, bad[0], bad[1], bad[2]) == "" || s.Unsaved() {
			t.Errorf("%v was taken", bad)
		}
	}
}

func TestTheTableGivesANodeAPositionAndMeasuresItsLinks(t *testing.T) {
	s := newUser(t)
	s.loadTown()
	table := NewTable(s.Editor)
	table.Show()
	table.clicked(1, 0)
	table.clicked(3, fyne.KeyModifierShift)
	if got := s.selected.nodes; !slices.Equal(got, []string{"b", "c", "d"}) {
		t.Errorf("Shift selected %v", got)
	}
	table.clicked(3, 0)
	s.set(table, "Column", "lat", "61.004")
	s.set(table, "Column", "lon", "10")
	table.kinds.Turn(1)
	table.rows.Filter("vpn")
	s.set(table, "Column", "kind", "fibre")
	table.rows.Filter("")
	if got := column(table, "Distance") + " " + column(table, "kind"); got != "445 m|111 km wifi|fibre" {
		t.Errorf("got %s", got)
	}
}
