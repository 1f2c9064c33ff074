package chart

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"math"
	"slices"
	"testing"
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
	var svg bytes.Buffer
	if err := (Chart{X: Axis{Log: true}, Title: name}).WriteSVG(&svg, Look{Width: 400, Height: 300}); err != nil {
		t.Fatal(err)
	}
	var document struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &document); err != nil || !slices.Contains(document.Texts, name) {
		t.Errorf("texts %q, %v", document.Texts, err)
	}
}
