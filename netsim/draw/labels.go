package draw

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/trustbench/trustbench/internal/scene"
)

// LongestLabel is how many characters of a label are drawn.
const LongestLabel = 32

const (
	labelGap   = 18   // the least gap between nodes, in units, at which all are labelled
	roomyGap   = 28   // the same, for labels inside the nodes
	mostLabels = 1500 // tried in one frame; more than a screen has room for
	mostOnMap  = 150  // nodes in view, up to which a map is labelled wherever there is room
	cellSize   = 3    // of the grid of taken space, in units
)

// ShortLabels reports whether every label would fit inside its node, as [Scene.Roomy] needs.
func ShortLabels(nodes []Node) bool {
	const longest = 3
	return !slices.ContainsFunc(nodes, func(n Node) bool { return utf8.RuneCountInString(n.Label) > longest })
}

// labelsInside is false where nodes have sizes, since the least would be too small for one.
func (v View) labelsInside(s *Scene) bool {
	return s.Roomy && (s.Radius > 0 || v.gap(s) >= roomyGap) && (len(s.Nodes) == 0 || s.Nodes[0].Size == 0)
}

// space records which parts of the picture are taken, on a coarse grid.
type space struct {
	bounds  image.Rectangle
	columns int
	taken   []bool
}

func (s *space) reset(bounds image.Rectangle) {
	s.bounds, s.columns = bounds, bounds.Max.X/cellSize+1
	s.taken = resize(s.taken, s.columns*(bounds.Max.Y/cellSize+1))
	clear(s.taken)
}

// cells yields every cell that a box touches.
func (s *space) cells(box image.Rectangle) func(yield func(*bool) bool) {
	box = box.Intersect(s.bounds)
	return func(yield func(*bool) bool) {
		for y := box.Min.Y / cellSize; y*cellSize < box.Max.Y; y++ {
			for x := box.Min.X / cellSize; x*cellSize < box.Max.X; x++ {
				if !yield(&s.taken[y*s.columns+x]) {
					return
				}
			}
		}
	}
}

// clearSpace frees all of the picture.
func (f *frame) clearSpace() { f.space.reset(cellsOf(Between(f.Inset, f.view.Size))) }

func (s *space) take(box image.Rectangle) {
	for cell := range s.cells(box) {
		*cell = true
	}
}

// overlap counts the taken cells that a box touches.
func (s *space) overlap(box image.Rectangle) (count int) {
	for cell := range s.cells(box) {
		if *cell {
			count++
		}
	}
	return count
}

func (s *space) isFree(box image.Rectangle) bool {
	for cell := range s.cells(box) {
		if *cell {
			return false
		}
	}
	return true
}

// claim takes the first of the boxes that is wholly in the picture and free.
func (s *space) claim(boxes ...image.Rectangle) (image.Rectangle, bool) {
	for _, box := range boxes {
		if box.In(s.bounds) && s.isFree(box) {
			s.take(box)
			return box, true
		}
	}
	return image.Rectangle{}, false
}

// labels names the marked nodes, and then the rest if the view has room.
func (f *frame) labels() {
	f.clearSpace()
	for _, corner := range []Rect{f.noteBox(), f.scaleBox()} {
		f.space.take(cellsOf(corner))
	}
	f.crowd.reset(f.space.bounds)
	if len(f.plain) <= mostLabels { // among more, no side is clear
		f.takeNodes(&f.crowd, f.plain)
	}
	f.signs.reset(f.space.bounds)
	if f.Large {
		f.takeSigns(&f.signs)
	}
	f.labelAll(f.marked, 0.9) // where no room is clear, these cover as few plain nodes as they can
	// A map is dense in its towns and empty between them, so its usual gap says little.
	if f.view.gap(f.graph) >= labelGap || f.graph.Scaled && len(f.plain) <= mostOnMap {
		f.labelAll(f.plain, 0.72)
	}
}

func (f *frame) takeNodes(s *space, nodes []int32) {
	for _, i := range nodes {
		at, r := f.rounded(i), int(f.graph.Nodes[i].Size.radius(f.radius))
		s.take(image.Rect(at.X-r, at.Y-r, at.X+r, at.Y+r))
	}
}

// takeSigns takes the room of the routes, bold links and bursts.
func (f *frame) takeSigns(s *space) {
	const mostRoutes, points, routeRadius = 100, 40, 5
	take := func(at Point, radius float64) { s.take(cellsOf(Between(at, at).Grown(radius))) }
	routes := slices.Clone(f.graph.Routes[:min(len(f.graph.Routes), mostRoutes)])
	for _, l := range f.graph.Links[:min(len(f.graph.Links), mostLinksToBow)] {
		if l.Bold {
			routes = append(routes, l)
		}
	}
	for _, l := range routes {
		w := newWay(f.at[l.From], f.at[l.To], l.Bowed || f.bowed(l.From, l.To))
		for i := range points {
			take(w.at(float64(i)/points), routeRadius)
		}
	}
	for _, d := range f.graph.Bursts {
		take(f.burstAt(d))
	}
}

// labelAll names some nodes, on a backing of the given opacity.
func (f *frame) labelAll(nodes []int32, backing float64) {
	f.takeNodes(&f.space, nodes)
	nodes = nodes[:min(len(nodes), mostLabels)]
	f.findPulls(nodes)
	for _, i := range nodes {
		f.label(i, backing)
	}
}

// findPulls sums the directions in which each node's links leave it.
func (f *frame) findPulls(nodes []int32) {
	if len(nodes) == 0 {
		return
	}
	f.pull, f.pulled = resize(f.pull, len(f.at)), resize(f.pulled, len(f.at))
	clear(f.pulled)
	for _, i := range nodes {
		f.pull[i], f.pulled[i] = Point{}, true
	}
	for _, l := range f.graph.Links {
		if !f.pulled[l.From] && !f.pulled[l.To] {
			continue
		}
		if step := f.at[l.To].Sub(f.at[l.From]); step != (Point{}) {
			step = step.Mul(1 / step.Length())
			f.pull[l.From], f.pull[l.To] = f.pull[l.From].Add(step), f.pull[l.To].Sub(step)
		}
	}
}

// label writes a node's texts on the best side of it that is free.
func (f *frame) label(i int32, backing float64) {
	n := &f.graph.Nodes[i]
	label, caption := shorten(n.Label), shorten(n.Caption)
	if f.view.labelsInside(f.graph) && n.Marks&Cross == 0 {
		f.labelInside(i)
		label = ""
		if first, second, two := strings.Cut(caption, "\n"); two {
			label, caption = first, second
		}
	}
	caption = strings.ReplaceAll(caption, "\n", ", ") // a name beside its node leaves the caption one line
	width := max(f.canvas.Width(label, f.font), f.canvas.Width(caption, f.font))
	height := math.Round(f.font.LineHeight())
	size := image.Pt(int(math.Ceil(width))+4, 0)
	for _, line := range []string{label, caption} {
		if line != "" {
			size.Y += int(height)
		}
	}
	if size.Y == 0 {
		return
	}
	box, ok := f.placeLabel(i, size)
	if !ok {
		return
	}
	area := Between(pointOf(box.Min), pointOf(box.Max))
	f.canvas.Tint(scene.Box{Rect: area}, f.Background, backing)
	middle := (area.Min.X + area.Max.X) / 2
	f.write(label, scene.Pt(middle, area.Min.Y+height/2), f.Text)
	ink := f.Faint
	if n.Marks&Alarm != 0 {
		ink = f.Inks[Red]
	} else if n.Marks&Ring != 0 || f.Large {
		ink = f.Text
	}
	f.write(caption, scene.Pt(middle, area.Max.Y-height/2), ink)
}

func (f *frame) labelInside(i int32) {
	n := &f.graph.Nodes[i]
	font := scene.Font{Size: 0.55*f.radius + 4, Style: scene.Bold}
	if f.Large {
		font.Size = max(0.92*f.radius, 13)
	}
	if room, width := 1.6*f.radius, f.canvas.Width(n.Label, font); width > room {
		font.Size *= room / width
	}
	f.canvas.Write(scene.Text{
		String: n.Label, At: f.at[i], Align: scene.Centre, Font: font, Colour: InkOn(fillOf(n, &f.Palette)),
	})
}

// InkOn returns the ink that can be read on a fill, in any theme.
func InkOn(fill color.RGBA) color.RGBA {
	if color.GrayModel.Convert(fill).(color.Gray).Y > 145 {
		return Light().Text
	}
	return Light().Background
}

// noteBox is the room for the scene's note, at the bottom right. It is empty if there is none.
func (f *frame) noteBox() Rect {
	const margin = 10
	if f.graph.Note == "" {
		return Rect{}
	}
	size := scene.Pt(f.canvas.Width(f.graph.Note, f.font)+margin, f.font.LineHeight()+margin/2)
	return Between(f.view.Size.Sub(size), f.view.Size)
}

func (f *frame) note() {
	if box := f.noteBox(); box != (Rect{}) {
		f.canvas.Tint(scene.Box{Rect: box}, f.Background, 0.8)
		f.write(f.graph.Note, box.Min.Toward(box.Max, 0.5), f.Faint)
	}
}

// shorten cuts a text that would crowd out its neighbours.
func shorten(text string) string {
	count := 0
	for i := range text {
		if count++; count > LongestLabel {
			return text[:i] + "…"
		}
	}
	return text
}

func cellsOf(r Rect) image.Rectangle {
	return image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y))
}

func pointOf(p image.Point) Point { return scene.Pt(float64(p.X), float64(p.Y)) }

func (f *frame) rounded(node int32) image.Point {
	return image.Pt(int(f.at[node].X), int(f.at[node].Y))
}
