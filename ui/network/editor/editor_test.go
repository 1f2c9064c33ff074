package editor

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func must(t interface{ Fatal(...any) }, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

// contents lists all that a graph holds, whatever its numbering.
func contents(g *topology.Graph) []string {
	lines := []string{fmt.Sprint(g.Attrs())}
	for i := range int32(g.Len()) {
		lines = append(lines, fmt.Sprint(g.Node(i)))
		for _, j := range g.Neighbours(i) {
			lines = append(lines, fmt.Sprint(g.Node(i).ID, "-", g.Node(j).ID, g.LinkAttrs(i, j)))
		}
	}
	slices.Sort(lines)
	return lines
}

// user works an editor that has the plainest of views.
type user struct {
	*Editor
	*Opener
	*Saver
	t    testing.TB
	d    *desktest.Desk
	last command.Outcome
}

func newUser(t testing.TB) *user { return newUserAt(t, desktest.New(t)) }

func newUserAt(t testing.TB, d *desktest.Desk) *user {
	s, canvas := &user{t: t, d: d}, widgets.NewCanvas()
	canvas.Resize(fyne.NewSize(900, 500))
	d.OnRun = func(o command.Outcome) { s.last = o }
	s.Editor = New(d.Desk, canvas, View{
		Opening: func() (func(*topology.Graph), func()) { return func(*topology.Graph) {}, func() {} },
		Changed: func() { canvas.SetScene(sceneOf(s.Graph(), s.Layout())) },
		Opened:  func(command.Outcome) {},
		Figure:  func() picture.Figure { return picture.Figure{Scene: canvas.Scene()} },
		Needed:  func() {}, Aiming: func() bool { return false }, TypedKey: func(*fyne.KeyEvent) {},
	})
	s.Opener, s.Saver = s.Editor.Opener, s.Editor.Saver
	s.Start()
	t.Cleanup(s.Close)
	d.Settle()
	return s
}

func sceneOf(g *topology.Graph, l *Layout) *draw.Scene {
	scene := picture.Sketch(g)
	if l != nil {
		picture.Rearrange(scene, l.Places(g))
	}
	return scene
}

func blank(x, y float64) widgets.Spot {
	return widgets.Spot{At: draw.Point{X: x, Y: y}, Node: draw.None, Link: draw.None}
}

func (s *user) on(node int) widgets.Spot {
	return widgets.Spot{At: s.canvas.Scene().Nodes[node].At, Node: node, Link: draw.None}
}

func shift(at widgets.Spot) widgets.Spot {
	at.Shift = true
	return at
}

func (s *user) drag(from, to widgets.Spot) {
	if drag := s.tools.startDrag(from); drag != nil {
		drag(to, false)
		drag(to, true)
	}
}

func (s *user) key(name fyne.KeyName) { s.canvas.TypedKey(&fyne.KeyEvent{Name: name}) }

// row starts a drawing of unlinked nodes 100 apart, with the Move tool.
func (s *user) row(nodes int) {
	s.adoptNow(new(topology.Graph), "")
	for i := range nodes {
		s.tools.tapped(blank(float64(100*i), 0))
	}
	s.key(fyne.KeyEscape)
}

func (s *user) expect(nodes, links int, selected ...int32) {
	s.t.Helper()
	if g := s.Graph(); g.Len() != nodes || g.Links() != links || !slices.Equal(s.selected.Nodes(g), selected) ||
		len(s.d.Errors) > 0 {
		s.t.Fatalf("%d nodes, %d links, %v selected, errors %v; want %d, %d, %v",
			g.Len(), g.Links(), s.selected.Nodes(g), s.d.Errors, nodes, links, selected)
	}
}

func (s *user) randomGesture(t *rapid.T) {
	spot := func() widgets.Spot {
		return widgets.Spot{
			At:    draw.Point{X: float64(rapid.IntRange(0, 500).Draw(t, "x")), Y: float64(rapid.IntRange(0, 300).Draw(t, "y"))},
			Node:  rapid.IntRange(draw.None, s.Graph().Len()-1).Draw(t, "node"),
			Link:  rapid.IntRange(draw.None, s.Graph().Links()-1).Draw(t, "link"),
			Shift: rapid.Bool().Draw(t, "shift"),
		}
	}
	s.tool = tool(rapid.IntRange(int(moveTool), int(deleteTool)).Draw(t, "tool"))
	gestures := []func(){
		func() { s.tools.tapped(spot()) },
		func() { s.tools.tapped(blank(spot().At.X, 9)) },
		func() { s.drag(spot(), spot()) },
		func() { s.Rate("", spot().At.X/500, 0.5) },
		func() { s.key(fyne.KeyLeft) },
		func() { s.key(fyne.KeyDelete) },
		func() {
			s.commands.useRange(topology.Length{Value: float64(rapid.IntRange(0, 2).Draw(t, "range")) * 77.7})
		},
		s.commands.selectAll, s.commands.duplicateSelected, s.palette.arrange.Press,
	}
	gestures[rapid.IntRange(0, len(gestures)-1).Draw(t, "gesture")]()
	s.d.Settle()
}

func checkRange(t *rapid.T, g *topology.Graph) {
	reach := radioRange(g).Value
	for a := range int32(g.Len()) {
		for b := range a {
			p, q := g.Node(a).Pos, g.Node(b).Pos
			if apart := math.Hypot(p.X-q.X, p.Y-q.Y); reach > 0 && math.Abs(apart-reach) > 1e-6 &&
				g.Linked(a, b) != (apart < reach) {
				t.Fatalf("nodes %v apart at a range of %v; linked: %v", apart, reach, g.Linked(a, b))
			}
		}
	}
}

func TestAnyEditsAreUndoneRedoneAndReopenedExactly(t *testing.T) {
	s := newUser(t)
	network := s.Graph().Edit()
	must(t, network.AddNode(topology.NewNode("n19").At(topology.Point{})))
	must(t, network.AddLink("n19", "r1", topology.Attr{Name: "cable", Value: "fibre"}))
	start := network.Freeze()

	rapid.Check(t, func(t *rapid.T) {
		s.adoptNow(start, "")
		history := [][]string{contents(start)}
		for range rapid.IntRange(1, 12).Draw(t, "gestures") {
			s.randomGesture(t)
			checkRange(t, s.Graph())
			history = append(history[:len(s.doc.done)], contents(s.Graph()))
		}
		expect := func(step int) {
			if !slices.Equal(contents(s.Graph()), history[step]) || s.Unsaved() != (step > 0) || len(s.d.Errors) > 0 {
				t.Fatalf("at step %d the network differs, or unsaved is wrongly %v; errors: %v", step, s.Unsaved(), s.d.Errors)
			}
		}
		for step := len(history) - 2; step >= 0; step-- {
			s.Undo()
			expect(step)
		}
		for step := 1; step < len(history); step++ {
			s.Redo()
			expect(step)
		}
		var file bytes.Buffer
		must(t, format.Write(nativeExtension, &file, s.Graph()))
		back, err := format.Read(nativeExtension, &file)
		if must(t, err); !slices.Equal(contents(back), contents(s.Graph())) {
			t.Fatalf("reopened as %q", contents(back))
		}
	})
}

func TestTypingIsUndoneAtOnceButNotPastASave(t *testing.T) {
	s := newUser(t)
	first := s.Graph().Node(0).Label
	s.Select(0)
	for _, typed := range []string{"g", "ga", "gat", "gate"} {
		s.Rate(typed, 0.5, 0.5)
		if typed == "ga" {
			s.doc.saved = s.Graph()
		}
	}
	for _, want := range []string{"ga", first} {
		s.Undo()
		if got := s.Graph().Node(0).Label; got != want || s.Unsaved() != (want != "ga") {
			t.Errorf("after undo the label is %q, want %q; unsaved: %v", got, want, s.Unsaved())
		}
	}
}

func TestARefusedOrEscapedDragLeavesNoTrace(t *testing.T) {
	s := newUser(t)
	was := s.on(0)
	s.drag(was, blank(1e300, 0))
	drag := s.tools.startDrag(was)
	drag(blank(5, 5), false)
	scene := s.canvas.Scene()
	s.key(fyne.KeyEscape)
	drag(blank(5, 5), true)
	if len(s.d.Errors) != 1 || s.Unsaved() || len(s.doc.done) > 0 || scene.Nodes[0].At != was.At {
		t.Errorf("errors: %v; unsaved: %v; drawn at %v", s.d.Errors, s.Unsaved(), scene.Nodes[0].At)
	}
}

func TestASelectionIsBoxedMovedDuplicatedAndDeleted(t *testing.T) {
	s := newUser(t)
	s.row(4)
	s.tools.use(linkTool)
	s.drag(s.on(0), s.on(1))
	s.drag(s.on(1), s.on(2))
	s.tools.use(boxTool)
	s.drag(blank(150, 10), blank(-10, -10))
	s.expect(4, 2, 0, 1)
	s.tools.tapped(shift(s.on(2)))
	s.tools.tapped(shift(s.on(0)))
	s.drag(shift(blank(250, -10)), blank(350, 10))
	s.expect(4, 2, 1, 2, 3)

	s.drag(s.on(2), blank(200, 70))
	if g := s.Graph(); g.Node(0).Pos.Y != 0 || g.Node(1).Pos != (topology.Point{X: 100, Y: 70}) {
		t.Errorf("after the move: %q", contents(g))
	}
	s.commands.duplicateSelected()
	s.expect(7, 3, 4, 5, 6)
	s.key(fyne.KeyDown)
	if g := s.Graph(); g.Node(4).Pos.X <= 300 || g.Node(4).Pos.Y <= 70 || !g.Linked(4, 5) {
		t.Errorf("after the copy and the arrow: %q", contents(g))
	}
	s.commands.selectAll()
	s.key(fyne.KeyDelete)
	s.expect(0, 0)
	s.tools.use(roomTool)
	s.tools.tapped(blank(0, 0))
	s.expect(6, 15, 0, 1, 2, 3, 4, 5)
}

func TestLinksFollowTheRangeDuringADrag(t *testing.T) {
	s := newUser(t)
	s.row(3)
	s.commands.useRange(topology.Length{Value: 100})
	s.d.Settle()
	s.expect(3, 2)
	drag := s.tools.startDrag(s.on(2))
	drag(blank(-50, 0), false)
	if links := s.canvas.Scene().Links; !slices.Equal(links, []draw.Link{{From: 0, To: 1}, {From: 0, To: 2}}) {
		t.Errorf("in mid-drag the links are %v", links)
	}
	drag(blank(500, 0), true)
	s.expect(3, 1, 2)
}

func TestFindPutsExactNamesFirst(t *testing.T) {
	s := newUser(t)
	s.row(3)
	for i, label := range []string{"East gate", "Gate", "Tower"} {
		s.Select(int32(i))
		s.Rate(label, 0.5, 0.5)
	}
	for text, want := range map[string]string{"gate": "[1 0] 1", "N3": "[2] 1", "ate": "[0 1] 0", "moat": "[] 0"} {
		if got := fmt.Sprint(find(s.Graph(), text+" ")); got != want {
			t.Errorf("%q finds %s, want %s", text, got, want)
		}
	}
}

func TestArrangeIsOneEditAndIsRefusedInRadioMode(t *testing.T) {
	s := newUser(t)
	before := contents(s.Graph())
	s.palette.arrange.Press()
	s.d.Settle()
	if slices.Equal(contents(s.Graph()), before) || len(s.doc.done) != 1 {
		t.Errorf("nothing moved, or it took %d edits", len(s.doc.done))
	}
	s.commands.useRange(topology.Length{Value: 100})
	if s.d.Settle(); !s.palette.arrange.Disabled() {
		t.Error("arranging would relink the network")
	}
}

func TestACrowdIsDuplicatedAndDeletedInTheBackground(t *testing.T) {
	const size = crowd + 1
	g, err := generate.Spec{Kind: generate.Ring, Nodes: size}.Graph()
	must(t, err)
	s := newUser(t)
	s.Load(g, "", func() {})
	s.d.Settle()
	history, links := [][]string{contents(s.Graph())}, g.Links()
	for i, gesture := range []func(){s.commands.duplicateSelected, s.commands.deleteSelected} {
		s.commands.selectAll()
		was := s.Graph()
		if gesture(); s.Graph() != was {
			t.Fatal("the window waited for the edit")
		}
		s.d.Settle()
		copies := []int{size, 0}[i]
		if g := s.Graph(); g.Len() != 2*copies || g.Links() != 2*copies/size*links || len(s.selected.nodes) != copies {
			t.Fatalf("edit %d leaves %d nodes, %d links and %d selected", i, g.Len(), g.Links(), len(s.selected.nodes))
		}
		history = append(history, contents(s.Graph()))
	}
	s.tools.add(addNode(s.Graph(), topology.Point{}))
	for step, want := range slices.Backward(history) {
		if s.Undo(); !slices.Equal(contents(s.Graph()), want) || s.Unsaved() != (step > 0) {
			t.Errorf("undoing did not lead back to step %d", step)
		}
	}
}
