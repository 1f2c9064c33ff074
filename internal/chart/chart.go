// Package chart describes a chart as data, and draws it as a scene for the
// window, a picture file or a report. Start at [Chart].
package chart

import (
	"image/color"
	"math"
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
)

// Style is how a series is drawn.
type Style int

// The styles. Bars stand over a chart's Categories: a point's X is its category's index.
const (
	Line Style = iota
	Steps
	Dashed
	Dots
	Bars
)

// Point is one value of a series.
type Point struct{ X, Y float64 }

// Series is one named run of points.
type Series struct {
	Name   string // in the legend, unless empty
	Style  Style
	Colour int // an index into the palette, counted from 1; 0 takes the next
	Points []Point
}

// Axis has a label with its unit, such as "Time (s)".
type Axis struct {
	Label    string
	Log      bool    // points at or below zero are left out
	Min, Max float64 // the axis always includes them; a linear one thus starts at 0
}

// Chart is a title, two axes and what is drawn between them.
type Chart struct {
	Title      string
	X, Y       Axis
	Categories []string // names along the X axis, for Bars
	Series     []Series
}

// Colour returns the colour of the i-th series, counted from 0.
func Colour(i int, dark bool) color.NRGBA { return color.NRGBA(paletteOf(dark).Inks[hue(i)]) }

// Number returns the [Series.Colour] that is a colour of the palette.
func Number(c scene.Colour) int { return slices.Index(hues(), c) + 1 }

func hues() []scene.Colour {
	return []scene.Colour{scene.Blue, scene.Orange, scene.Green, scene.Red, scene.Pink, scene.Sky, scene.Neutral}
}

func hue(i int) scene.Colour { return hues()[i%len(hues())] }

func paletteOf(dark bool) scene.Palette {
	if dark {
		return scene.Dark()
	}
	return scene.Light()
}

const mostPoints = 300

// drawable returns the points that the axes can show, thinned to mostPoints.
func (c Chart) drawable(s Series) []Point {
	kept := make([]Point, 0, len(s.Points))
	for _, p := range s.Points {
		if c.X.shows(p.X) && c.Y.shows(p.Y) {
			kept = append(kept, p)
		}
	}
	return thin(kept)
}

func (a Axis) shows(v float64) bool {
	return !math.IsNaN(v) && !math.IsInf(v, 0) && (!a.Log || v > 0)
}

// thin keeps the ends, and the lowest and highest point of each stretch
// between, so that no spike disappears.
func thin(points []Point) []Point {
	if len(points) <= mostPoints {
		return points
	}
	const stretches = mostPoints/2 - 1
	inner := points[1 : len(points)-1]
	kept := append(make([]Point, 0, mostPoints), points[0])
	for s := range stretches {
		stretch := inner[s*len(inner)/stretches : (s+1)*len(inner)/stretches]
		low, high := 0, 0
		for i, p := range stretch {
			if p.Y < stretch[low].Y {
				low = i
			}
			if p.Y >= stretch[high].Y {
				high = i
			}
		}
		kept = append(kept, stretch[min(low, high)], stretch[max(low, high)])
	}
	return append(kept, points[len(points)-1])
}
