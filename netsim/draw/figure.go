package draw

import (
	"image"
	"image/color"
	"math"
)

// figure is a small filled form: one of the shapes of nodes, or of those below.
type figure uint8

const (
	hoop = figure(Triangle) + 1 + iota
	saltire
	exclamation
	corners
)

// distance is how far p lies outside the figure of radius r at the origin;
// inside, it is negative. A pixel's cover follows from it, which gives smooth
// edges at any size. The shapes are scaled to look equally heavy.
func (f figure) distance(p Point, r float64) float64 {
	x, y := math.Abs(p.X), math.Abs(p.Y)
	switch f {
	case figure(Square):
		corner := 0.25 * r
		x, y = x-0.9*r+corner, y-0.9*r+corner
		return Point{max(x, 0), max(y, 0)}.length() + min(max(x, y), 0) - corner
	case figure(Diamond):
		return (x+y)/math.Sqrt2 - 0.88*r
	case figure(Triangle):
		return max(p.Y, x*math.Sqrt(3)/2-p.Y/2) - 0.7*r
	case hoop:
		return math.Abs(p.length()-r) - (0.55 + 0.055*r)
	case saltire:
		return Point{x, y}.distanceTo(Point{}, Point{r, r}) - 0.2*r
	case corners:
		return Point{max(x, y), min(x, y)}.distanceTo(Point{r, 0.5 * r}, Point{r, r}) - (0.4 + 0.03*r)
	case exclamation:
		return min(p.distanceTo(Point{0, -0.5 * r}, Point{0, 0.05 * r}), p.Sub(Point{0, 0.52 * r}).length()) - 0.16*r
	default:
		return p.length() - r
	}
}

// grain is how many steps of size and of position there are to a pixel.
const grain = 4

// stencil names one rendering of a figure. Its numbers are in grains.
type stencil struct {
	figure         figure
	radius         uint16
	shiftX, shiftY uint8
}

// key packs a stencil into a word, which a map looks up fastest.
func (s stencil) key() uint32 {
	return uint32(s.figure)<<24 | uint32(s.radius)<<8 | uint32(s.shiftX)<<4 | uint32(s.shiftY)
}

func (s stencil) cut() *image.Alpha {
	r := float64(s.radius) / grain
	centre := Point{float64(s.shiftX), float64(s.shiftY)}.Mul(1.0 / grain)
	return maskOf(int(1.45*r)+2, func(p Point) float64 { return s.figure.distance(p.Sub(centre), r) })
}

// maskOf renders the form with a given distance function, which must lie within
// extent pixels of the origin. The mask is trimmed to the pixels that it covers.
func maskOf(extent int, distance func(Point) float64) *image.Alpha {
	mask := image.NewAlpha(image.Rect(-extent, -extent, extent+1, extent+1))
	var covered image.Rectangle
	for y := -extent; y <= extent; y++ {
		for x := -extent; x <= extent; x++ {
			if cover := 0.5 - distance(Point{float64(x) + 0.5, float64(y) + 0.5}); cover > 0 {
				mask.SetAlpha(x, y, color.Alpha{A: uint8(255 * min(cover, 1))})
				covered = covered.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return mask.SubImage(covered).(*image.Alpha)
}

// stencils keeps each mask once it is cut, since a frame uses the same few
// thousands of times.
type stencils map[uint32]*image.Alpha

// paint draws a figure centred on a point of the surface.
func (c stencils) paint(on surface, f figure, at Point, radius float64, colour color.RGBA) {
	x, y := int(math.Floor(at.X*grain+0.5)), int(math.Floor(at.Y*grain+0.5))
	s := stencil{f, uint16(radius * grain), uint8(x & (grain - 1)), uint8(y & (grain - 1))}
	mask, ok := c[s.key()]
	if !ok {
		mask = s.cut()
		c[s.key()] = mask
	}
	on.stamp(mask, image.Pt((x-int(s.shiftX))/grain, (y-int(s.shiftY))/grain), colour)
}

// arrowhead draws a head of a given length whose tip points along a unit vector.
func (s surface) arrowhead(tip, along Point, length float64, colour color.RGBA) {
	pixel := image.Pt(int(tip.X), int(tip.Y))
	shift := tip.Sub(Point{float64(pixel.X), float64(pixel.Y)})
	s.stamp(maskOf(int(1.1*length)+2, func(p Point) float64 {
		p = p.Sub(shift)
		behind, aside := -p.dot(along), math.Abs(p.dot(Point{-along.Y, along.X}))
		return max(behind-length, 0.92*aside-0.39*behind)
	}), pixel, colour)
}
