package draw

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

func svgOf(t *testing.T, scene *Scene, view View, style Style) *bytes.Buffer {
	var out bytes.Buffer
	if err := newRenderer(t).WriteSVG(&out, scene, view, style); err != nil {
		t.Fatal(err)
	}
	return &out
}

func TestLibrsvgDrawsTheSVGAsWeDrawThePixels(t *testing.T) {
	scene := &Scene{Links: []Link{{From: 0, To: 1, Directed: true}, {From: 1, To: 7, Bold: true, Colour: Red}}}
	for i, marks := range []Mark{0, 0, 0, 0, Ring, Selected, Warning, Cross, Alarm, Corners} {
		scene.Nodes = append(scene.Nodes, Node{At: Point{X: float64(i % 5), Y: float64(i / 5)}, Shape: Shape(i % 4), Colour: Series(i), Marks: marks})
	}
	view := View{Size: Point{X: 400, Y: 150}}
	view.Fit(scene)
	convert := exec.CommandContext(t.Context(), testenv.Tool(t, "rsvg-convert"), "--zoom", "3")
	convert.Stdin = svgOf(t, scene, view, style(3))
	out, err := convert.Output()
	if err != nil {
		t.Fatal(err)
	}
	theirs, err := png.Decode(bytes.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	ours := newRenderer(t).Draw(scene, view, style(3))
	if theirs.Bounds() != ours.Rect {
		t.Fatalf("the sizes are %v and %v", theirs.Bounds(), ours.Rect)
	}
	for y := range ours.Rect.Dy() {
		for x := range ours.Rect.Dx() {
			_, green, _, _ := theirs.At(x, y).RGBA()
			if d := int(green>>8) - int(ours.RGBAAt(x, y).G); max(d, -d) > 100 { // edges are smoothed differently
				t.Fatalf("at %d,%d librsvg has %v and we have %v", x, y, theirs.At(x, y), ours.At(x, y))
			}
		}
	}
}

func TestALabelStaysTextInSVG(t *testing.T) {
	for label, want := range map[string]string{
		`</text><script>"&'`: `</text><script>"&'`,
		"узел %d":            "узел %d",
		"a\x00\xffb":         "a\ufffd\ufffdb",
	} {
		var picture struct {
			Texts []string `xml:"text"`
		}
		out := svgOf(t, &Scene{Nodes: []Node{{Label: label}}}, View{Size: Point{X: 300, Y: 200}, Zoom: 1}, style(1))
		if err := xml.Unmarshal(out.Bytes(), &picture); err != nil || !slices.Equal(picture.Texts, []string{want}) {
			t.Errorf("%q came back as %q, %v", label, picture.Texts, err)
		}
	}
}

func TestEveryLinkOverridesTheSample(t *testing.T) {
	scene, view, all := field(1000, false), View{Size: Point{X: 1280, Y: 720}}, style(1)
	view.Fit(scene)
	all.EveryLink = true
	lines := func(s Style) int { return strings.Count(svgOf(t, scene, view, s).String(), "<path ") }
	if some, every := lines(style(1)), lines(all); some >= every || every != len(scene.Links) {
		t.Errorf("of %d links, the sample has %d and the whole %d", len(scene.Links), some, every)
	}
}
