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
	dashedHoop
)

// The proportions of the figures, as shares of the radius. The shapes are
// scaled to look equally heavy.
const (
	squareSide, squareCorner = 0.9, 0.25 // a side's distance from the centre
	diamondSide              = 0.88
	triangleSide             = 0.7
	saltireStroke            = 0.2 // half of its width
	exclamationStroke        = 0.16
	stemTop, stemFoot, stop  = -0.5, 0.05, 0.52 // of the exclamation mark
	cornerStart              = 0.5
	hoopDashes               = 8     // and as many gaps
	arrowSpread              = 0.424 // half of a head's width, to its length
)

// hoopStroke is half the width of a hoop of radius r.
func hoopStroke(r float64) float64 { return 0.55 + 0.055*r }

// cornerStroke is half the width of the corners of a box.
func cornerStroke(r float64) float64 { return 0.4 + 0.03*r }

// distance is how far p lies outside the figure of radius r at the origin;
// inside, it is negative. A pixel's cover follows from it, which gives smooth
// edges at any size.
func (f figure) distance(p Point, r float64) float64 {
	x, y := math.Abs(p.X), math.Abs(p.Y)
	switch f {
	case figure(Square):
		corner := squareCorner * r
		x, y = x-squareSide*r+corner, y-squareSide*r+corner
		return Point{max(x, 0), max(y, 0)}.length() + min(max(x, y), 0) - corner
	case figure(Diamond):
		return (x+y)/math.Sqrt2 - diamondSide*r
	case figure(Triangle):
		return max(p.Y, x*math.Sqrt(3)/2-p.Y/2) - triangleSide*r
	case hoop:
		return math.Abs(p.length()-r) - hoopStroke(r)
	case dashedHoop:
		const period = 2 * math.Pi / hoopDashes
		along := math.Abs(math.Remainder(math.Atan2(p.Y, p.X), period)) // from the middle of a dash
		return max(hoop.distance(p, r), r*(along-period/4))
	case saltire:
		return Point{x, y}.distanceTo(Point{}, Point{r, r}) - saltireStroke*r
	case corners:
		return Point{max(x, y), min(x, y)}.distanceTo(Point{r, cornerStart * r}, Point{r, r}) - cornerStroke(r)
	case exclamation:
		return min(p.distanceTo(Point{0, stemTop * r}, Point{0, stemFoot * r}), p.Sub(Point{0, stop * r}).length()) - exclamationStroke*r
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
		return max(behind-length, (aside-arrowSpread*behind)/math.Sqrt(1+arrowSpread*arrowSpread))
	}), pixel, colour)
}
