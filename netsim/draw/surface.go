package draw

import (
	"encoding/binary"
	"image"
	"image/color"
)

// surface is an opaque image with the three strokes that everything is made
// of: a line, a stamp and a wash. Its coordinates are pixels.
type surface struct{ *image.RGBA }

// ink is a colour laid out as a pixel is, so that blending is done on a word.
type ink uint32

func inkOf(c color.RGBA) ink { return ink(c.R) | ink(c.G)<<8 | ink(c.B)<<16 }

// blend covers the pixel at an offset of pix by cover/256. Red and blue are far
// enough apart in the word to share one multiplication.
func blend(pix []byte, offset int, c ink, cover uint32) {
	pixel := pix[offset : offset+4 : offset+4]
	old, rest := binary.LittleEndian.Uint32(pixel), 256-cover
	redBlue := ((uint32(c)&0xff00ff)*cover + (old&0xff00ff)*rest) >> 8 & 0xff00ff
	green := ((uint32(c)&0xff00)*cover + (old&0xff00)*rest) >> 8 & 0xff00
	binary.LittleEndian.PutUint32(pixel, redBlue|green|0xff<<24)
}

// clear fills the surface with one colour.
func (s surface) clear(c color.RGBA) {
	for filled := copy(s.Pix, []byte{c.R, c.G, c.B, 0xff}); filled < len(s.Pix); {
		filled += copy(s.Pix[filled:], s.Pix[:filled])
	}
}

// wash lays a veil of colour over a box.
func (s surface) wash(box image.Rectangle, c color.RGBA, opacity float64) {
	box = box.Intersect(s.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			blend(s.Pix, s.PixOffset(x, y), inkOf(c), uint32(opacity*256))
		}
	}
}

// stamp paints through a mask whose origin is put at a pixel.
func (s surface) stamp(mask *image.Alpha, at image.Point, c color.RGBA) {
	box, paint := mask.Rect.Add(at).Intersect(s.Rect), inkOf(c)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		offset := s.PixOffset(box.Min.X, y)
		for x, cover := range mask.Pix[mask.PixOffset(box.Min.X-at.X, y-at.Y):][:box.Dx()] {
			if cover != 0 {
				blend(s.Pix, offset+4*x, paint, uint32(cover)+1)
			}
		}
	}
}

// pen is how a line is drawn.
type pen struct {
	colour  color.RGBA
	width   float64
	opacity float64
	dash    int // pixels on, and then as many off; 0 for a solid line
}

// grown is the area of a picture with a margin on every side.
func grown(picture image.Rectangle, margin float64) Rect {
	return Rect{Point{-margin, -margin}, Point{float64(picture.Dx()) + margin, float64(picture.Dy()) + margin}}
}
