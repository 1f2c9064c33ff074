package draw

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"pgregory.net/rapid"
)

func newRenderer(t testing.TB) *Renderer {
	r, err := NewRenderer(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func style(scale float64) Style { return Style{Palette: Light(), Scale: scale, TextSize: 12} }

func TestANodeIsDrawnWhereItIsHitAtAnyScale(t *testing.T) {
	scene := &Scene{
		Nodes: []Node{{At: Point{X: -3, Y: 1}, Colour: Orange}, {At: Point{X: 8, Y: 5}, Colour: Green, Shape: Diamond}},
		Links: []Link{{From: 0, To: 1}},
	}
	view := View{Size: Point{X: 300, Y: 200}}
	view.Fit(scene)
	for _, scale := range []float64{1, 1.5, 2} {
		picture := newRenderer(t).Draw(scene, view, style(scale))
		if want := image.Pt(int(300*scale), int(200*scale)); picture.Rect.Size() != want {
			t.Errorf("size %v, want %v", picture.Rect.Size(), want)
		}
		for i, n := range scene.Nodes {
			p := view.ToScreen(n.At)
			if got := picture.RGBAAt(int(p.X*scale), int(p.Y*scale)); got != Light().Inks[n.Colour] || view.NodeAt(scene, p) != i {
				t.Errorf("scale %v: node %d has colour %v and hit %d", scale, i, got, view.NodeAt(scene, p))
			}
		}
	}
	middle := view.Size.Mul(0.5)
	if view.NodeAt(scene, middle) != None || view.LinkAt(scene, middle) != 0 || view.LinkAt(scene, Point{X: 150, Y: 10}) != None {
		t.Error("only the link should be hit, and only between the nodes")
	}
	if got := scene.NodesIn(Between(Point{X: 9, Y: 0}, Point{X: 0, Y: 9})); !slices.Equal(got, []int{1}) {
		t.Errorf("the box holds %v", got)
	}
}

func anyPoint(limit float64) *rapid.Generator[Point] {
	return rapid.Custom(func(t *rapid.T) Point {
		return Point{X: rapid.Float64Range(-limit, limit).Draw(t, "x"), Y: rapid.Float64Range(-limit, limit).Draw(t, "y")}
	})
}

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := View{Point{X: 640, Y: 480}, anyPoint(1e4).Draw(t, "centre"), rapid.Float64Range(0.01, 100).Draw(t, "zoom")}
		pointer := anyPoint(640).Draw(t, "pointer")
		under := view.ToScene(pointer)
		view.ZoomAt(pointer, rapid.Float64Range(0.1, 10).Draw(t, "factor"))
		if moved := view.ToScreen(under).Sub(pointer).Length(); moved > 1e-6 {
			t.Fatalf("moved by %v", moved)
		}
	})
}

// The reused renderer has drawn other scenes, sizes and zooms; none may show.
func TestAnySceneFitsAndDrawsAsOnAFreshRenderer(t *testing.T) {
	reused := newRenderer(t)
	rapid.Check(t, func(rt *rapid.T) {
		scene := &Scene{}
		for i, at := range rapid.SliceOfN(anyPoint(1e9), 1, 12).Draw(rt, "places") {
			scene.Nodes = append(scene.Nodes, Node{
				At: at, Shape: Shape(i % 4), Colour: Series(i), Marks: Mark(rapid.IntRange(0, 511).Draw(rt, "marks")),
				Arc: float32(i) / 10, Label: rapid.StringMatching(`[ -~é]*`).Draw(rt, "label"), Caption: "v1",
				Size: Size(i), Shade: Shade(i % Shades),
			})
			scene.Links = append(scene.Links, Link{From: int32(i), To: int32(i / 2), Directed: true, Dashed: i%2 == 0, Bold: i%3 == 0})
			scene.Dots = append(scene.Dots, Dot{From: int32(i), To: int32(i / 2), Along: 0.3})
			scene.Pills = append(scene.Pills, Pill{Dot: scene.Dots[i], Words: "a leads", Short: "a", Hollow: i%2 == 0})
		}
		scene.Routes, scene.Bursts, scene.Rings = scene.Links, scene.Dots, scene.Dots
		scene.Spacing, scene.Roomy = Spacing(scene.Nodes), rapid.Bool().Draw(rt, "roomy")
		view := View{Size: Point{X: float64(rapid.IntRange(8, 160).Draw(rt, "width")), Y: 90}}
		view.Fit(scene)
		for _, n := range scene.Nodes {
			if p := view.ToScreen(n.At); !(Rect{Max: view.Size}).Contains(p) {
				rt.Fatalf("fitted, a node is at %v", p)
			}
		}
		view.ZoomAt(view.ToScreen(scene.Nodes[0].At), math.Pow(10, rapid.Float64Range(-3, 12).Draw(rt, "zoom")))
		if !bytes.Equal(reused.Draw(scene, view, style(1)).Pix, newRenderer(t).Draw(scene, view, style(1)).Pix) {
			rt.Fatal("the pictures differ")
		}
	})
}

func TestLabelsNeverOverlapOrLeaveThePicture(t *testing.T) {
	random, bounds := rand.New(rand.NewPCG(1, 1)), image.Rect(0, 0, 400, 300)
	var s space
	s.reset(bounds)
	var placed []image.Rectangle
	for range 2000 {
		wanted := image.Rect(0, 0, 5+random.IntN(60), 15).Add(image.Pt(random.IntN(440)-20, random.IntN(340)-20))
		if box, ok := s.claim(wanted); ok {
			if !box.In(bounds) || slices.ContainsFunc(placed, box.Overlaps) {
				t.Fatalf("%v was not free", box)
			}
			placed = append(placed, box)
		}
	}
	if len(placed) < 100 {
		t.Errorf("only %d labels were placed", len(placed))
	}
}

func TestZoomingOutDropsLabelsExceptOnMarkedNodes(t *testing.T) {
	labelShows := func(zoom float64, marks Mark) bool {
		scene, view := &Scene{Nodes: []Node{{Marks: marks}}, Spacing: 1}, View{Size: Point{X: 120, Y: 90}, Zoom: zoom}
		bare := newRenderer(t).Draw(scene, view, style(1))
		scene.Nodes[0].Label = "gate"
		return !bytes.Equal(bare.Pix, newRenderer(t).Draw(scene, view, style(1)).Pix)
	}
	if near, far, marked := labelShows(50, 0), labelShows(5, 0), labelShows(5, Ring); !near || far || !marked {
		t.Errorf("label shown: near %v, far %v, far but marked %v", near, far, marked)
	}
}

func TestASampleHasItsShareAndKeepsSmallerSamples(t *testing.T) {
	count := 0
	for i := range 10_000 {
		if sampled(i, 0.25) {
			count++
		} else if sampled(i, 0.1) || !sampled(i, 1) {
			t.Fatalf("samples are not nested at %d", i)
		}
	}
	if count < 2490 || count > 2510 {
		t.Errorf("a quarter of 10,000 gave %d", count)
	}
}

// field scatters n nodes, in no order, with about six links each. The links
// are short, as in a radio network, or else join any two nodes.
func field(n int, short bool) *Scene {
	random, side := rand.New(rand.NewPCG(1, 2)), int(math.Sqrt(float64(n)))
	scene, node := &Scene{Nodes: make([]Node, n)}, random.Perm(n)
	for cell, i := range node {
		at := Point{X: 1.8 * (float64(cell%side) + random.Float64()), Y: float64(cell/side) + random.Float64()}
		scene.Nodes[i] = Node{At: at, Shape: Shape(i % 3), Colour: Series(cell * 6 / n), Label: fmt.Sprint("n", i)}
	}
	for k := range n * 596 / 100 {
		from, to := k%n, random.IntN(n)
		if short {
			to = min(n-1, from/side*side+min(side-1, from%side+random.IntN(3))+side*random.IntN(3))
		}
		scene.Links = append(scene.Links, Link{From: int32(node[from]), To: int32(node[to])})
	}
	slices.SortFunc(scene.Links, func(a, b Link) int { return int(a.From - b.From) })
	scene.Spacing = Spacing(scene.Nodes)
	return scene
}

// BenchmarkFrame pans a view that fills a 1280 by 720 window.
func BenchmarkFrame(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for _, c := range []struct {
			name  string
			short bool
			zoom  float64
		}{{"whole", true, 1}, {"zoomed", true, 8}, {"tangled", false, 1}, {"tangled-zoomed", false, 8}} {
			b.Run(fmt.Sprintf("%d/%s", n, c.name), func(b *testing.B) {
				scene, view, r := field(n, c.short), View{Size: Point{X: 1280, Y: 720}}, newRenderer(b)
				view.Fit(scene)
				view.Zoom *= c.zoom
				for step := 1.3; b.Loop(); step = -step {
					view.Pan(Point{X: step, Y: step})
					r.Draw(scene, view, style(1))
				}
			})
		}
	}
}

func TestMarksShowAtAnyZoom(t *testing.T) {
	shows := func(zoom float64, mark Mark) bool {
		scene, view := &Scene{Nodes: []Node{{}}, Spacing: 1}, View{Size: Point{X: 120, Y: 90}, Zoom: zoom}
		bare := newRenderer(t).Draw(scene, view, style(1))
		scene.Nodes[0].Marks = mark
		return !bytes.Equal(bare.Pix, newRenderer(t).Draw(scene, view, style(1)).Pix)
	}
	for _, mark := range []Mark{Corners, Ring, Alarm} {
		if near, far := shows(50, mark), shows(0.01, mark); !near || !far {
			t.Errorf("mark %b shown: near %v, far %v", mark, near, far)
		}
	}
}

func TestAPillSaysAsMuchAsThereIsRoomFor(t *testing.T) {
	written := func(length float64, pills ...Pill) string {
		scene := &Scene{Nodes: []Node{{}, {At: Point{X: length}}}, Pills: pills}
		view := View{Size: Point{X: 400, Y: 90}, Centre: Point{X: length / 2}, Zoom: 1}
		var svg bytes.Buffer
		if err := newRenderer(t).WriteSVG(&svg, scene, view, style(1)); err != nil {
			t.Fatal(err)
		}
		return strings.Join(regexp.MustCompile(`>[ab]\d[^<]*`).FindAllString(svg.String(), -1), "")
	}
	first := Pill{Dot: Dot{To: 1, Along: 0.5}, Words: "a2 leads", Short: "a2"}
	second := Pill{Dot: first.Dot, Words: "b1 leads", Short: "b1"}
	for length, want := range map[float64]string{300: ">a2 leads", 70: ">a2", 20: ""} {
		if got := written(length, first, second); got != want {
			t.Errorf("on a link of %v, two pills in one place say %q, want %q", length, got, want)
		}
	}
	second.Along = 0
	if got := written(300, first, second); got != ">b1 leads>a2 leads" {
		t.Errorf("two pills apart say %q", got)
	}
}

func TestACrowdsKeptLinksFollowEveryChange(t *testing.T) {
	scene, view, look, reused := field(1000, true), View{Size: Point{X: 300, Y: 200}}, style(1), newRenderer(t)
	view.Fit(scene)
	for i, change := range []func(){
		func() {},
		func() { scene.Nodes[5].Colour = Red },
		func() { scene.Nodes[5].At.X += 3 },
		func() { scene.Links[9].Bold = true },
		func() { scene.Links[9].Dashed = true },
		func() { scene.Links[9].Colour = Red },
		func() { scene.Links[9].To = 5 },
		func() { view.Pan(Point{X: 1}) },
		func() { look.Palette = Dark() },
		func() { look.Scale = 2 },
	} {
		change()
		if !bytes.Equal(reused.Draw(scene, view, look).Pix, newRenderer(t).Draw(scene, view, look).Pix) {
			t.Errorf("after change %d the picture is not that of a fresh renderer", i)
		}
	}
}

func TestALinkGoesAroundANodeAndSoDoesWhatTravelsIt(t *testing.T) {
	scene := &Scene{
		Nodes: []Node{{At: Point{X: -100}}, {}, {At: Point{X: 100}}}, Spacing: 100,
		Links: []Link{{From: 0, To: 1}, {From: 0, To: 2}}, Dots: []Dot{{From: 2, To: 0, Along: 0.5, Colour: Green}},
	}
	scene.BowLinks()
	view, below := View{Size: Point{X: 300, Y: 200}, Zoom: 1}, Point{X: 150, Y: 140}
	if straight, bowed := view.LinkAt(scene, Point{X: 100, Y: 100}), view.LinkAt(scene, below); straight != 0 || bowed != 1 {
		t.Errorf("link %d is hit between the nodes, and %d below them", straight, bowed)
	}
	if got := newRenderer(t).Draw(scene, view, style(1)).RGBAAt(150, 140); got != Light().Inks[Green] {
		t.Errorf("half way along the bow is %v, and no dot", got)
	}
}

func TestALargeCaptionLeavesACrowdRatherThanHideANode(t *testing.T) {
	scene := &Scene{Nodes: []Node{{Marks: Ring}}, Radius: 6, Spacing: 1}
	for i := range 49 {
		if at := (Point{X: float64(i%7-3) * 20, Y: float64(i/7-3) * 20}); at != (Point{}) {
			scene.Nodes = append(scene.Nodes, Node{At: at, Colour: Green})
		}
	}
	view, large := View{Size: Point{X: 400, Y: 300}, Zoom: 1}, style(1)
	large.Large = true
	green := func(picture *image.RGBA) int {
		ink := Light().Inks[Green]
		return bytes.Count(picture.Pix, []byte{ink.R, ink.G, ink.B, ink.A})
	}
	bare := newRenderer(t).Draw(scene, view, large)
	scene.Nodes[0].Caption = "rival leader"
	captioned := newRenderer(t).Draw(scene, view, large)
	const underLine = 60 // pixels of the nodes that the line to the caption may cross
	if lost := green(bare) - green(captioned); lost > underLine || bytes.Equal(bare.Pix, captioned.Pix) {
		t.Errorf("the caption is missing, or hides %d pixels of nodes", lost)
	}
}

func TestACaptionTakesTheSideThatHidesNoNode(t *testing.T) {
	scene := &Scene{Nodes: []Node{{Marks: Ring, Caption: "leader"}, {At: Point{Y: 32}, Colour: Green}}}
	picture := newRenderer(t).Draw(scene, View{Size: Point{X: 200, Y: 200}, Zoom: 1}, style(1))
	if got := picture.RGBAAt(100, 132); got != Light().Inks[Green] {
		t.Errorf("the node below the leader is %v", got)
	}
}
