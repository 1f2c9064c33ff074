// Package draw turns a graph into pixels or SVG. It knows nothing of windows or of
// elections, so the same code serves a live canvas and an exported picture.
//
// Start with a [Scene] of what to show, choose which part with a [View], and
// hand both to a [Renderer]. The cost of a frame is bounded by the picture's
// size plus one pass over the scene: what is out of sight is skipped, and a
// crowded view gets a sample of the links and no labels.
package draw

import (
	"math"
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
)

// Point is a place in a scene or on the screen, with fields X and Y. Y grows downwards in both.
type Point = scene.Point

// Rect is an upright rectangle from Min to Max, which includes its border.
type Rect = scene.Rect

// Between returns the rectangle with a and b as opposite corners.
func Between(a, b Point) Rect { return scene.Between(a, b) }

func squaredDistance(a, b Point) float64 { return a.Sub(b).Dot(a.Sub(b)) }

// Scene is everything in a picture. Links and dots refer to nodes by index.
type Scene struct {
	Nodes []Node
	Links []Link
	Dots  []Dot

	// Routes are drawn over the links, such as the arrows of a tree.
	Routes []Link
	// Pills come in order of importance: one that would cover an earlier one, or a node, is drawn as a dot.
	Pills []Pill
	// Bursts are what has been destroyed on arriving at To. Along is how far each has faded.
	Bursts []Dot
	// Rings are on their way from one node to another.
	Rings []Dot

	// Spacing is the usual distance between neighbouring nodes, as [Spacing]
	// measures it. Nodes shrink and lose their labels as it gets small on the
	// screen. At zero they keep their full size at any zoom.
	Spacing float64
	// Roomy lets the nodes grow to hold their labels, where they are far enough apart. See [ShortLabels].
	Roomy bool
	// Radius, unless it is 0, is that of the nodes at any zoom. A Roomy scene then always has its labels inside.
	Radius float64
	// Projection says how the nodes' places follow from their positions, and Scaled asks for a scale bar.
	Projection Projection
	Scaled     bool
	// Guides are dashed lines over the graph, such as a link being dragged out.
	Guides []Guide
	// Hint is written across the middle of a scene that has no nodes.
	Hint string
	// Note is written in a corner, to explain a sign.
	Note string
}

// Node is one vertex.
type Node struct {
	At     Point
	Shape  Shape
	Colour Colour
	Marks  Mark
	Arc    float32 // the share of a circle that is drawn around it, like the time left on a clock
	Shade  Shade   // fills a node whose Colour is Neutral
	Size   Size
	// Label is written beside the node, and Caption in fainter ink below the
	// label. Both are left out when they would cover another label or, unless
	// the node is marked, another node. Where the label is inside, the caption may have two lines.
	Label, Caption string
}

// Shape is the outline of a node.
type Shape uint8

// The shapes of nodes. The two lines stand for links in a legend.
const (
	Circle Shape = iota
	Square
	Diamond
	Triangle
	Line
	DashedLine
)

// Mark is a set of signs on a node. They differ in form as well as in colour.
type Mark uint16

// The marks. A node with any but Corners, Dashes, Tinted and Dimmed stands out: it is drawn
// on top, never shrinks to a speck, and is the first to be labelled.
const (
	Ring     Mark = 1 << iota // a ring around the node
	Selected                  // a halo behind it
	Warning                   // a badge with an exclamation mark
	Cross                     // a cross over it
	Corners                   // the corners of a box around it
	Raised                    // no sign, for a node whose shape and colour say enough
	Dashes                    // a faint, dashed ring around it
	Alarm                     // a wide, dashed ring in red, and the caption in red too
	Tinted                    // a wash of colour behind it, and behind its links to other such nodes
	Dimmed                    // it is paler, and so are its links to other such nodes
)

func (m Mark) standOut() bool { return m&^(Corners|Dashes|Tinted|Dimmed) != 0 }

// Link joins two nodes.
type Link struct {
	From, To int32
	Colour   Colour
	Directed bool // an arrowhead points at To
	Dashed   bool
	Bowed    bool // curved, so that it does not seem to join the nodes that lie between its ends
	Bold     bool // thicker, and never left out of a sample
}

// Dot is something on its way from one node to another.
type Dot struct {
	From, To int32
	Along    float32 // 0 at From, 1 at To
	Colour   Colour
}

// Pill is a dot with words on it.
type Pill struct {
	Dot
	Words, Short string // Short is for a link with no room for Words
	Hollow       bool   // an outlined box, for what is carried and not said
}

// Guide is a line between two places of the scene.
type Guide struct{ From, To Point }

// Clone returns a copy that can be drawn on another goroutine while s goes on changing.
func (s *Scene) Clone() *Scene {
	c := *s
	c.Nodes, c.Links, c.Routes = slices.Clone(s.Nodes), slices.Clone(s.Links), slices.Clone(s.Routes)
	c.Dots, c.Bursts, c.Rings = slices.Clone(s.Dots), slices.Clone(s.Bursts), slices.Clone(s.Rings)
	c.Pills, c.Guides = slices.Clone(s.Pills), slices.Clone(s.Guides)
	return &c
}

// Bounds returns the smallest rectangle that holds every node.
func (s *Scene) Bounds() Rect {
	if len(s.Nodes) == 0 {
		return Rect{}
	}
	b := Rect{Min: s.Nodes[0].At, Max: s.Nodes[0].At}
	for i := range s.Nodes {
		p := s.Nodes[i].At
		b.Min = Point{X: min(b.Min.X, p.X), Y: min(b.Min.Y, p.Y)}
		b.Max = Point{X: max(b.Max.X, p.X), Y: max(b.Max.Y, p.Y)}
	}
	return b
}

// Spacing estimates the median distance from a node to the nearest node that
// is somewhere else. It is 0 when all the nodes are in one place.
func Spacing(nodes []Node) float64 {
	const samples = 32
	var places []Point
	for i := 0; i < len(nodes); i += len(nodes)/samples + 1 {
		places = append(places, nodes[i].At)
	}
	gaps := slices.Repeat([]float64{math.Inf(1)}, len(places))
	for i := range nodes { // once, since a crowd does not fit the processor's cache
		at := nodes[i].At
		for k, place := range places {
			if d := squaredDistance(at, place); d < gaps[k] && d > 0 {
				gaps[k] = d
			}
		}
	}
	gaps = slices.DeleteFunc(gaps, func(gap float64) bool { return math.IsInf(gap, 1) })
	if len(gaps) == 0 {
		return 0
	}
	slices.Sort(gaps)
	return math.Sqrt(gaps[len(gaps)/2])
}
