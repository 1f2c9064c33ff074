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

// stampMask is a mask that is painted through many times.
type stampMask struct {
	*image.Alpha
	specks []speck // its pixels, if they are so few that clipping and scanning rows would cost more than painting
}

type speck struct {
	x, y  int16
	cover uint32
}

func newStampMask(mask *image.Alpha) *stampMask {
	const mostSpecks = 64
	m := &stampMask{Alpha: mask}
	if mask.Rect.Dx()*mask.Rect.Dy() > mostSpecks {
		return m
	}
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			if cover := mask.AlphaAt(x, y).A; cover != 0 {
				m.specks = append(m.specks, speck{int16(x), int16(y), uint32(cover) + 1})
			}
		}
	}
	return m
}

// stamp is fillMask for a stampMask.
func (s surface) stamp(m *stampMask, x, y int, c color.RGBA) {
	box, size := &m.Rect, s.Rect.Max
	if m.specks == nil || x+box.Min.X < 0 || y+box.Min.Y < 0 || x+box.Max.X > size.X || y+box.Max.Y > size.Y {
		s.fillMask(m.Alpha, image.Pt(x, y), c)
		return
	}
	pix, stride, paint := s.Pix, s.Stride, inkOf(c)
	origin := y*stride + 4*x
	for _, p := range m.specks {
		if offset := origin + int(p.y)*stride + 4*int(p.x); p.cover == 256 { // a write need not wait for a read
			binary.LittleEndian.PutUint32(pix[offset:], uint32(paint)|0xff<<24)
		} else {
			blend(pix, offset, paint, p.cover)
		}
	}
}
