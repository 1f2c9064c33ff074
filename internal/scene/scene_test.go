package scene

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/testenv"
)

// onBlack returns a scene of 200 by 200 units.
func onBlack(draw func(*Canvas)) Scene { return Scene{Point{200, 200}, rgb(0), draw} }

func svgOf(t *testing.T, s Scene) *bytes.Buffer {
	var out bytes.Buffer
	if err := new(Renderer).WriteSVG(&out, s); err != nil {
		t.Fatal(err)
	}
	return &out
}

func textsOf(t *testing.T, s Scene) []string {
	var document struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svgOf(t, s).Bytes(), &document); err != nil {
		t.Fatal(err)
	}
	return document.Texts
}

type disc struct{}

func (disc) Draw(c *Canvas, at Point, radius float64, colour color.RGBA) {
	c.Fill(Circle{at, radius}, colour)
}

func TestShapesCoverTheirAreasAtAnyScale(t *testing.T) {
	white, circle := rgb(0xffffff), Circle{Point{100.3, 99.6}, 40}
	pen, dashed := Pen{Colour: white, Width: 4}, Pen{Colour: white, Width: 4, Dash: 10}
	box, bend := Rect{Point{20, 30}, Point{120, 90}}, Polyline{{20, 20}, {120, 20}, {120, 120}}
	for name, c := range map[string]struct {
		draw func(*Canvas)
		want float64
	}{
		"box":          {func(c *Canvas) { c.Fill(Box{box, 0}, white) }, 6000},
		"rounded box":  {func(c *Canvas) { c.Fill(Box{box, 20}, white) }, 6000 - (4-math.Pi)*400},
		"pill":         {func(c *Canvas) { c.Fill(Box{box, 999}, white) }, 6000 - (4-math.Pi)*900},
		"box's border": {func(c *Canvas) { c.Stroke(Box{box, 20}, pen) }, 4 * (160 + 40*math.Pi)},
		"disc":         {func(c *Canvas) { c.Fill(circle, white) }, 1600 * math.Pi},
		"stamp":        {func(c *Canvas) { c.Stamp(disc{}, 40).At(circle.Centre, white) }, 1600 * math.Pi},
		"tint":         {func(c *Canvas) { c.Tint(circle, white, 0.5) }, 800 * math.Pi},
		"ring":         {func(c *Canvas) { c.Stroke(circle, pen) }, 4 * 80 * math.Pi},
		"arc":          {func(c *Canvas) { c.Stroke(Arc{circle, 0.1, -0.25}, pen) }, 4*20*math.Pi + 4*math.Pi},
		"polygon":      {func(c *Canvas) { c.Fill(Polygon(bend), white) }, 5000},
		"bend":         {func(c *Canvas) { c.Stroke(bend, pen) }, 800 - 4 + 5*math.Pi},
		"dashes":       {func(c *Canvas) { c.Stroke(bend, dashed) }, 400},
		"cropped":      {func(c *Canvas) { c.Fill(Polygon{{-1e9, -1e9}, {1e9, 1e9}, {-1e9, 1e9}}, white) }, 20_000},
	} {
		for _, scale := range []float64{1, 1.5, 3} {
			got := paintedArea(surface{new(Renderer).Image(onBlack(c.draw), scale)}) / scale / scale
			if math.Abs(got/c.want-1) > 0.01 {
				t.Errorf("at scale %v the %s covers %.1f, want %.1f", scale, name, got, c.want)
			}
		}
	}
}

func TestLibrsvgDrawsTheSVGAsWeDrawThePixels(t *testing.T) {
	p := Light()
	s := Scene{Point{300, 120}, p.Background, func(c *Canvas) {
		solid, dashed := Pen{Colour: p.Text, Width: 2}, Pen{Colour: p.Inks[Red], Width: 2, Dash: 6, Fade: 0.2}
		c.Line(Point{0, 0}, Point{300, 120}, solid) // under all that follows
		for i, shape := range []Shape{
			Box{Rect{Point{10, 10}, Point{60, 50}}, 8}, Circle{Point{90, 30}, 20}, Polygon{{130, 10}, {170, 20}, {140, 50}},
		} {
			c.Tint(shape, p.Inks[Blue], 0.8)
			c.Stroke(shape, []Pen{dashed, dashed, solid}[i])
		}
		c.Stroke(Arc{Circle{Point{220, 30}, 20}, 0, 0.7}, Pen{Colour: p.Text, Width: 5})
		c.Arrow(Polyline{{10, 110}, {60, 70}, {120, 100}}, dashed, 10)
		c.Arrow(Polyline{{280, 80}, {160, 80}}, solid, 10)
		c.Stamp(disc{}, 9).At(Point{270, 30}, p.Inks[Blue])
	}}
	convert := exec.CommandContext(t.Context(), testenv.Tool(t, "rsvg-convert"), "--zoom", "2")
	convert.Stdin = svgOf(t, s)
	out, err := convert.Output()
	if err != nil {
		t.Fatal(err)
	}
	theirs, err := png.Decode(bytes.NewReader(out))
	ours := new(Renderer).Image(s, 2)
	if err != nil || theirs.Bounds() != ours.Rect {
		t.Fatalf("librsvg's picture is not of size %v: %v", ours.Rect, err)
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

// The reused renderer has drawn other scenes at other scales; none may show.
func TestAnythingIsDrawnAsOnAFreshRenderer(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-50, 250), rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1)}))
	point := rapid.Custom(func(t *rapid.T) Point { return Point{number.Draw(t, "x"), number.Draw(t, "y")} })
	var reused Renderer
	rapid.Check(t, func(t *rapid.T) {
		points, text := rapid.SliceOfN(point, 2, 5).Draw(t, "points"), rapid.StringOf(rapid.RuneFrom([]rune("ab 1(\n\x00\u202e\u0301\u20ddé→אب😀"))).Draw(t, "text")
		pen := Pen{Colour: rgb(0xffffff), Width: 3, Dash: float64(rapid.IntRange(0, 3).Draw(t, "dash"))}
		s := onBlack(func(c *Canvas) {
			circle := Circle{points[0], points[1].X}
			for _, shape := range []Shape{Polygon(points), Polyline(nil), circle, Box{Rect{points[0], points[1]}, pen.Dash}} {
				c.Fill(shape, rgb(0x808080))
				c.Stroke(shape, pen)
			}
			c.Arrow(points, pen, 8)
			c.Stamp(disc{}, 5).At(Point{20.3, 20}, pen.Colour)
			c.Write(Text{String: text, At: Point{9, 99}, Font: Font{Size: 12}, Colour: pen.Colour, MaxWidth: 90})
		})
		scale := rapid.SampledFrom([]float64{0.5, 1, 1.25}).Draw(t, "scale")
		if !bytes.Equal(reused.Image(s, scale).Pix, new(Renderer).Image(s, scale).Pix) {
			t.Fatal("the pictures differ")
		}
	})
}

func TestATextStaysTextInSVG(t *testing.T) {
	for text, want := range map[string]string{
		`</text><script>"&'`: `</text><script>"&'`,
		"узел %d":            "узел %d",
		"a\x00\xffb":         "a\ufffd\ufffdb",
	} {
		got := textsOf(t, onBlack(func(c *Canvas) { c.Write(Text{String: text, Font: Font{Size: 12}}) }))
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%q came back as %q", text, got)
		}
	}
}

func TestATextIsReplacedBeforeItIsCut(t *testing.T) {
	s := onBlack(func(c *Canvas) {
		font := Font{Size: 10, Style: Mono}
		c.Write(Text{String: "my secret is long", Font: font, MaxWidth: c.Width("12345678", font)})
	})
	got := textsOf(t, s.MapText(strings.NewReplacer("secret", "***").Replace))
	if want := []string{"my *** …"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATextsInkIsWhereItsAlignmentAndWidthSay(t *testing.T) {
	for _, upward := range []bool{false, true} {
		for align := Left; align <= Right; align++ {
			text := Text{String: "HIGH", At: Point{100, 100}, Align: align, Font: Font{20, Bold}, Colour: rgb(0xffffff), Upward: upward}
			var width float64
			picture := new(Renderer).Image(onBlack(func(c *Canvas) {
				c.Write(text)
				width = c.Width(text.String, text.Font)
			}), 1)
			var inked image.Rectangle
			for i := range 200 * 200 {
				if picture.Pix[4*i] > 0 {
					inked = inked.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%200-100, i/200-100)))
				}
			}
			if upward {
				inked = image.Rect(-inked.Max.Y, inked.Min.X, -inked.Min.Y, inked.Max.X)
			}
			left := int(-width * float64(align) / 2)
			if want := image.Rect(left, -7, left+int(width), 7); !inked.In(want.Inset(-2)) || !want.Inset(3).In(inked) {
				t.Errorf("alignment %d, upward %v: the ink is in %v, want about %v", align, upward, inked, want)
			}
		}
	}
}
