package films

import (
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
)

// band is the line under a network: some words, and a bar that shares the nodes out.
type band struct {
	words  string
	shares []share
	total  int // the nodes that would fill the bar
}

// share is a part of a bar.
type share struct {
	words, short string // short is for a part with no room for words
	count        int
	colour       draw.Colour
}

const bandHeight = 36

// split divides an area into the network's part and the band's.
func split(area scene.Rect) (above, below scene.Rect) {
	const margin = 20
	above, below = area, area
	above.Max.Y -= bandHeight
	below.Min, below.Max = scene.Pt(area.Min.X+margin, above.Max.Y+3), area.Max.Sub(scene.Pt(margin, 5))
	return above, below
}

// over returns a frame that has the network over the band.
func (n *Network) over(b band, look film.Look, paint func(*draw.Scene)) film.Frame {
	above, below := split(scene.Rect{Max: look.Room})
	return frameOf(look, "", n.layer(look, above, paint), b.layer(below, look.Palette))
}

func (b band) layer(area scene.Rect, palette scene.Palette) layer {
	return layer{draw: func(c *scene.Canvas) {
		const wordsWidth, gap = 230, 12
		bar := area
		words := scene.Text{
			String: b.words, At: area.Middle(), Align: scene.Centre, MaxWidth: area.Max.X - area.Min.X,
			Font: scene.Font{Size: 19, Style: scene.Bold}, Colour: palette.Text,
		}
		if b.total > 0 && b.words != "" {
			words.At.X, words.Align, words.MaxWidth = area.Min.X, scene.Left, min(wordsWidth, words.MaxWidth/2)
			bar.Min.X += words.MaxWidth + gap
		}
		c.Write(words)
		if b.total > 0 {
			b.drawBar(c, bar, palette)
		}
	}}
}

func (b band) drawBar(c *scene.Canvas, bar scene.Rect, palette scene.Palette) {
	const corner, padding = 5, 8
	c.Fill(scene.Box{Rect: bar, Radius: corner}, palette.Wash(scene.Neutral))
	font, part := scene.Font{Size: 17, Style: scene.Bold}, bar
	for _, s := range b.shares {
		width := (bar.Max.X - bar.Min.X) * float64(s.count) / float64(b.total)
		part.Max.X = part.Min.X + max(width-1, width/2)
		c.Fill(scene.Box{Rect: part, Radius: corner}, palette.Inks[s.colour])
		for _, words := range []string{s.words, s.short} {
			if c.Width(words, font)+padding <= width {
				c.Write(scene.Text{
					String: words, At: part.Middle(), Align: scene.Centre, Font: font,
					Colour: draw.InkOn(palette.Inks[s.colour]),
				})
				break
			}
		}
		part.Min.X += width
	}
}

func figure[N ~int | ~int32 | ~int64](n N) string { return humanize.Comma(int64(n)) }

// count puts a number before a noun, as in "1 node" and "1,200 nodes".
func count(n int, noun string) string { return figure(n) + " " + english.PluralWord(n, noun, "") }
