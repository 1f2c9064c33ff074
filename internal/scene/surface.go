package scene

import (
	"encoding/binary"
	"image"
	"image/color"
)

// surface is an opaque image with the three operations that everything is made
// of: a line, a mask and a rectangle. Its coordinates are pixels.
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

func (s surface) area() Rect { return Rect{Max: Point{float64(s.Rect.Dx()), float64(s.Rect.Dy())}} }

// fillRect covers whole pixels.
func (s surface) fillRect(box image.Rectangle, c color.RGBA, opacity float64) {
	box = box.Intersect(s.Rect)
	paint, cover := inkOf(c), uint32(opacity*256)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for offset, end := s.PixOffset(box.Min.X, y), s.PixOffset(box.Max.X, y); offset < end; offset += 4 {
			blend(s.Pix, offset, paint, cover)
		}
	}
}

// fillMask paints through a mask whose origin is put at a pixel.
func (s surface) fillMask(mask *image.Alpha, at image.Point, c color.RGBA) {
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
