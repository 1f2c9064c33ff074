package draw

import (
	"image/color"

	"github.com/trustbench/trustbench/internal/scene"
)

// Colour names an ink of the palette, so that a scene suits any theme.
type Colour = scene.Colour

// The colours. Neutral is the plain grey of a node or a link.
const (
	Neutral = scene.Neutral
	Blue    = scene.Blue
	Orange  = scene.Orange
	Green   = scene.Green
	Pink    = scene.Pink
	Sky     = scene.Sky
	Yellow  = scene.Yellow
	Red     = scene.Red
)

// SeriesLength is how many colours [Series] has before it repeats.
const SeriesLength = int(Red - Blue)

// Series returns the colour for the i-th of several groups. It never gives
// Red, which is kept for faults.
func Series(i int) Colour { return Blue + Colour(i%SeriesLength) }

// Palette holds the colours of a theme: Background, Text, Faint (for captions), Link, and Inks by [Colour].
type Palette = scene.Palette

// Light returns the palette for a light theme. Its hues stay apart under the common kinds of colour blindness.
func Light() Palette { return scene.Light() }

// Dark returns the palette for a dark theme.
func Dark() Palette { return scene.Dark() }

// Shade is a step of a colour scale for quantities, from 1 for the least to [Shades]. 0 is none.
type Shade uint8

// Shades is how many steps the scale has.
const Shades = 5

// fillOf returns what a node is filled with.
func fillOf(n *Node, p *Palette) color.RGBA {
	if n.Marks&Dimmed != 0 {
		return scene.Mix(colourOf(n, p), p.Background, 0.5)
	}
	return colourOf(n, p)
}

// colourOf returns a node's colour. The shades follow viridis, whose order shows in grey and to the
// colour-blind. The greatest is the one that stands out most from the background.
func colourOf(n *Node, p *Palette) color.RGBA {
	if n.Colour != Neutral || n.Shade == 0 {
		return p.Inks[n.Colour]
	}
	viridis := [Shades]color.RGBA{
		{0xe3, 0xcd, 0x1c, 0xff}, {0x6c, 0xc4, 0x59, 0xff}, {0x1f, 0x9e, 0x89, 0xff},
		{0x31, 0x68, 0x8e, 0xff}, {0x48, 0x28, 0x78, 0xff},
	}
	if p.Background.G < p.Text.G {
		return viridis[Shades-n.Shade]
	}
	return viridis[n.Shade-1]
}
