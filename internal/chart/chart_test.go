package chart

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/scene"
)

func TestThinningKeepsTheEndsAndEverySpike(t *testing.T) {
	points := make([]Point, 100_000)
	for i := range points {
		points[i].X = float64(i)
	}
	points[31_337].Y, points[70_001].Y = 9, -9
	kept := thin(points)
	for _, i := range []int{0, 31_337, 70_001, 99_999} {
		if !slices.Contains(kept, points[i]) {
			t.Errorf("point %d is gone", i)
		}
	}
	if len(kept) > mostPoints {
		t.Errorf("%d points are left", len(kept))
	}
}

func TestEachStyleIsDrawnInItsColourOnAwkwardData(t *testing.T) {
	points := []Point{{0, 0}, {1, 5}, {math.NaN(), 1}, {2, math.Inf(1)}, {2, 7}}
	for style := Line; style <= Bars; style++ {
		c := Chart{Y: Axis{Log: style != Bars}, Series: []Series{{Style: style, Points: points}, {Name: "empty"}}}
		if style == Bars {
			c.Categories = []string{"a", "b", "c"}
		}
		picture, found := c.Image(Look{Width: 600, Height: 400, Scale: 2}), false
		for i := range 600 * 400 {
			found = found || color.NRGBAModel.Convert(picture.At(i%600, i/600)) == Colour(0, false)
		}
		if !found || picture.Bounds().Dx() != 600 {
			t.Errorf("style %d: drawn %v, bounds %v", style, found, picture.Bounds())
		}
	}
}

func TestANameStaysTextInSVG(t *testing.T) {
	const name = `</text><script>&`
	picture := Chart{X: Axis{Log: true}, Title: name}.Scene(Look{Width: 400, Height: 300})
	var svg bytes.Buffer
	if err := new(scene.Renderer).WriteSVG(&svg, picture); err != nil {
		t.Fatal(err)
	}
	var document struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &document); err != nil || !slices.Contains(document.Texts, name) {
		t.Errorf("texts %q, %v", document.Texts, err)
	}
}

func TestTicksAreRoundNumbersAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct {
		scale scale
		steps float64
		want  []string
	}{
		{scale{high: 0.42, fractions: true}, 5, []string{"0", "0.1", "0.2", "0.3", "0.4"}},
		{scale{high: 2}, 8, []string{"0", "1", "2"}},
		{scale{high: 12_500}, 3, []string{"0", "5,000", "10,000"}},
		{scale{low: -3, high: 3}, 3, []string{"-2", "0", "2"}},
		{scale{low: 0.8, high: 1200, log: true}, 4, []string{"1", "10", "100", "1,000"}},
		{scale{low: 8, high: 60, log: true}, 4, []string{"10", "20", "50"}},
		{scale{low: 55, high: 90, log: true}, 4, []string{"60", "70", "80", "90"}},
	} {
		var got []string
		for _, tick := range c.scale.ticks(c.steps) {
			got = append(got, tick.label)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v has the ticks %q, want %q", c.scale, got, c.want)
		}
	}
}

func TestAnyNumbersAreDrawnAtAnySize(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) Point { return Point{rapid.Float64().Draw(t, "x"), rapid.Float64().Draw(t, "y")} })
	rapid.Check(t, func(t *rapid.T) {
		c := Chart{
			X: Axis{Log: rapid.Bool().Draw(t, "log x")}, Y: Axis{Log: rapid.Bool().Draw(t, "log y")},
			Categories: rapid.SliceOf(rapid.StringMatching(`[a-z]{0,20}`)).Draw(t, "categories"),
			Series:     []Series{{Style: Style(rapid.IntRange(0, 4).Draw(t, "style")), Points: rapid.SliceOf(point).Draw(t, "points")}},
		}
		width := rapid.IntRange(1, 300).Draw(t, "width")
		if got := c.Image(Look{Width: width, Height: 120}).Bounds().Dx(); got != width {
			t.Fatalf("the picture is %d wide", got)
		}
	})
}
