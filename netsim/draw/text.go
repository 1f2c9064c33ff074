package draw

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// lettering writes in one font at one size, and renders each letter only once.
type lettering struct {
	size           float64
	face           font.Face
	ascent, height int
	letters        map[rune]letter
}

type letter struct {
	mask    *image.Alpha
	advance fixed.Int26_6
}

func newLettering(f *opentype.Font, pixels float64) *lettering {
	// NewFace only stores its arguments; it has no way to fail.
	face, _ := opentype.NewFace(f, &opentype.FaceOptions{Size: pixels, DPI: 72})
	return &lettering{
		size: pixels, face: face, letters: map[rune]letter{},
		ascent: int(pixels + 0.5), height: int(1.3*pixels + 0.5),
	}
}

func (t *lettering) letter(r rune) letter {
	if unicode.IsControl(r) {
		r = ' '
	}
	l, ok := t.letters[r]
	if !ok {
		box, mask, from, advance, _ := t.face.Glyph(fixed.Point26_6{}, r)
		l = letter{image.NewAlpha(box), advance}
		if mask != nil { // the face reuses its mask for the next glyph
			imagedraw.Draw(l.mask, box, mask, from, imagedraw.Src)
		}
		t.letters[r] = l
	}
	return l
}

func (t *lettering) width(text string) int {
	var w fixed.Int26_6
	for _, r := range text {
		w += t.letter(r).advance
	}
	return w.Ceil()
}

// write draws one line of text, centred on x, with its top at y.
func (t *lettering) write(on surface, text string, x, y int, colour color.RGBA) {
	at := fixed.I(x - t.width(text)/2)
	for _, r := range text {
		l := t.letter(r)
		on.stamp(l.mask, image.Pt(at.Round(), y+t.ascent), colour)
		at += l.advance
	}
}

// shorten cuts a text that would crowd out its neighbours.
func shorten(text string) string {
	count := 0
	for i := range text {
		if count++; count > LongestLabel {
			return text[:i] + "…"
		}
	}
	return text
}
