package format

import (
	"html"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// yEd marks its keys with a yfiles.type in place of a name. Such an attribute
// is called by that type, after yFiles.
const (
	yFiles         = "yfiles:"
	yFilesShape    = yFiles + "nodegraphics"
	yFilesPictures = yFiles + "resources"
)

// shape is how yEd draws a node, which is where it keeps the label and the
// position. The markup is in the one spelling that [document.content] gives it,
// so it can be searched as plain text.
type shape string

func isShape(a topology.Attr) bool { return a.Name == yFilesShape && a.Kind == topology.XML }

func (as attrs) yEdShape() shape {
	if i := slices.IndexFunc(as, isShape); i >= 0 {
		return shape(as[i].Value)
	}
	return ""
}

// span is the place of a piece of a shape. A missing piece has the zero span.
type span struct{ from, to int }

func (s shape) text(at span) string { return html.UnescapeString(string(s[at.from:at.to])) }

func (s shape) with(at span, text string) shape { return s[:at.from] + shape(escape(text)) + s[at.to:] }

// between finds what lies after opening and before closing, inside within.
func (s shape) between(within span, opening, closing string) span {
	before, rest, opened := strings.Cut(string(s[within.from:within.to]), opening)
	inside, _, closed := strings.Cut(rest, closing)
	if !opened || !closed {
		return span{}
	}
	from := within.from + len(before) + len(opening)
	return span{from, from + len(inside)}
}

// tag finds the XML attributes of the first element with the given local name.
func (s shape) tag(name string) span { return s.between(span{0, len(s)}, ":"+name, ">") }

func (s shape) labelSpan() span {
	if tag := s.tag("NodeLabel"); tag != (span{}) {
		return s.between(span{tag.to, len(s)}, ">", "<")
	}
	return span{}
}

func (s shape) geometry(name string) span { return s.between(s.tag("Geometry"), " "+name+`="`, `"`) }

func (s shape) label() string { return strings.TrimSpace(s.text(s.labelSpan())) }

// half returns half of the width or the height. yEd places a node by its top left corner.
func (s shape) half(side string) float64 {
	if length, ok := parseReal(s.text(s.geometry(side))); ok {
		return length / 2
	}
	return 0
}

func (s shape) centre() (topology.Point, bool) {
	if s == "" {
		return topology.Point{}, false
	}
	x, hasX := parseReal(s.text(s.geometry("x")))
	y, hasY := parseReal(s.text(s.geometry("y")))
	if !hasX || !hasY {
		return topology.Point{}, false
	}
	return topology.Point{X: x + s.half("width"), Y: y + s.half("height")}, true
}

// foldIntoShape moves n's label and position into its shape, where it has one
// that holds them. yEd then shows our edits, and we see yEd's.
func foldIntoShape(n topology.Node) topology.Node {
	i := slices.IndexFunc(n.Attrs, isShape)
	if i < 0 {
		return n
	}
	s := shape(n.Attrs[i].Value)
	if label := s.label(); label != "" {
		if label != n.Label {
			s = s.with(s.labelSpan(), n.Label)
		}
		n.Label = ""
	}
	if centre, ok := s.centre(); ok {
		if centre != n.Pos {
			s = s.with(s.geometry("x"), formatReal(n.Pos.X-s.half("width")))
			s = s.with(s.geometry("y"), formatReal(n.Pos.Y-s.half("height")))
		}
		n.Placed = false
	}
	n.Attrs = slices.Clone(n.Attrs)
	n.Attrs[i].Value = string(s)
	return n
}
