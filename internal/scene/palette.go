package scene

import "image/color"

// Colour names an ink of the palette, so that a scene suits any theme.
type Colour uint8

// The colours. Neutral is a plain grey, and Red is kept for faults and attackers.
const (
	Neutral Colour = iota
	Blue
	Orange
	Green
	Pink
	Sky
	Yellow
	Red
	colours
)

// Palette holds the inks of a theme.
type Palette struct {
	Background color.RGBA
	Text       color.RGBA // labels and outlines
	Faint      color.RGBA // captions and hints
	Link       color.RGBA // a link, an axis or another line with no colour of its own
	Inks       [colours]color.RGBA
}

// Light returns the palette for a light theme. Its hues are those of Okabe and
// Ito, which stay apart under the common kinds of colour blindness, with the
// yellow darkened to show on white.
func Light() Palette {
	return Palette{
		Background: rgb(0xffffff), Text: rgb(0x1c2330), Faint: rgb(0x5d6777), Link: rgb(0xa9b2c0),
		Inks: [colours]color.RGBA{
			Neutral: rgb(0x9aa4b2), Blue: rgb(0x0072b2), Orange: rgb(0xe69f00), Green: rgb(0x009e73),
			Pink: rgb(0xcc79a7), Sky: rgb(0x56b4e9), Yellow: rgb(0xd9c927), Red: rgb(0xd55e00),
		},
	}
}

// Dark returns the palette for a dark theme: the same hues, with the darkest lifted.
func Dark() Palette {
	p := Light()
	p.Background, p.Text, p.Faint, p.Link = rgb(0x14171c), rgb(0xeef1f5), rgb(0xa3acba), rgb(0x566070)
	p.Inks[Neutral], p.Inks[Blue], p.Inks[Sky] = rgb(0x808b9b), rgb(0x2b8ad0), rgb(0x93d3f7)
	return p
}

// Ink returns a colour of the palette that is strong enough to write in.
func (p Palette) Ink(c Colour) color.RGBA { return Mix(p.Inks[c], p.Text, 0.22) }

// Wash returns a colour of the palette that is pale enough to write on.
func (p Palette) Wash(c Colour) color.RGBA { return Mix(p.Background, p.Inks[c], 0.17) }

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Mix returns the colour that is a share t of the way from a to b.
func Mix(a, b color.RGBA, t float64) color.RGBA {
	part := func(x, y uint8) uint8 { return uint8(float64(x)*(1-t) + float64(y)*t) }
	return color.RGBA{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: 0xff}
}
