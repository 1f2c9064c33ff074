package draw

import "github.com/trustbench/trustbench/internal/scene"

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
