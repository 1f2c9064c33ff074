package scene

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// grain is how many steps of size and of position a kept mask has to a pixel.
const grain = 4

// raster is the device of pixels. Its methods take units.
type raster struct {
	surface surface
	scale   float64
	lines   strokes // flushed before anything else is painted

	filler vector.Rasterizer
	mask   image.Alpha // of the shape that is being filled
	stamps map[stampKey]*rasterStamp
	glyphs map[glyphKey]*image.Alpha

	kept    []byte // the last backdrop
	keptKey backdropKey
}

func (r *raster) begin(size image.Point, scale float64, background color.RGBA) {
	const mostStamps, mostGlyphs = 200, 20_000
	if r.surface.RGBA == nil || r.surface.Rect.Size() != size {
		r.surface = surface{image.NewRGBA(image.Rectangle{Max: size})}
	}
	r.surface.clear(background)
	if r.stamps == nil || scale != r.scale || len(r.stamps) > mostStamps {
		r.stamps = map[stampKey]*rasterStamp{}
	}
	if r.glyphs == nil || len(r.glyphs) > mostGlyphs {
		r.glyphs = map[glyphKey]*image.Alpha{}
	}
	r.scale = scale
}

// finish paints the lines that were held back, and returns the image.
func (r *raster) finish() *image.RGBA {
	r.lines.flush(r.surface)
	return r.surface.RGBA
}

type backdropKey struct {
	scene  uint64
	bounds image.Rectangle
	scale  float64
}

func (r *raster) backdrop(key uint64, draw func()) {
	if now := (backdropKey{key, r.surface.Rect, r.scale}); now != r.keptKey {
		draw()
		r.kept, r.keptKey = append(r.kept[:0], r.finish().Pix...), now
	} else {
		copy(r.finish().Pix, r.kept)
	}
}

func (r *raster) line(a, b Point, p Pen) {
	p.Width, p.Dash = p.Width*r.scale, p.Dash*r.scale
	r.lines.line(r.surface, a.Mul(r.scale), b.Mul(r.scale), p)
}

func (r *raster) fill(s Shape, colour color.RGBA, opacity float64) {
	r.lines.flush(r.surface)
	if box, ok := s.(Box); ok && box.Radius == 0 {
		size := r.surface.area().Max
		pixel := func(p Point) image.Point {
			return image.Pt(int(Clamp(p.X*r.scale, 0, size.X)+0.5), int(Clamp(p.Y*r.scale, 0, size.Y)+0.5))
		}
		r.surface.fillRect(image.Rectangle{Min: pixel(box.Min), Max: pixel(box.Max)}, colour, opacity)
		return
	}
	r.fillPolygons([][]Point{s.outline(r.scale)}, colour, opacity)
}

func (r *raster) stroke(s Shape, p Pen) {
	r.lines.flush(r.surface)
	pieces := [][]Point{s.outline(r.scale)}
	if p.Dash > 0 {
		pieces = dashes(pieces[0], p.Dash*r.scale)
	}
	for i, piece := range pieces {
		pieces[i] = widen(piece, p.Width*r.scale, p.Dash == 0)
	}
	r.fillPolygons(pieces, p.Colour, 1-p.Fade)
}

// fillPolygons paints what any of the polygons covers. Their corners are in pixels.
func (r *raster) fillPolygons(polygons [][]Point, colour color.RGBA, opacity float64) {
	var box image.Rectangle
	for i := range polygons {
		polygons[i] = crop(polygons[i], r.surface.area())
		for _, p := range polygons[i] {
			if !r.surface.area().Grown(1).Contains(p) || math.IsNaN(p.X+p.Y) {
				return // a corner was not finite
			}
			box = box.Union(pixelAround(p))
		}
	}
	if box.Empty() {
		return
	}
	r.filler.Reset(box.Dx(), box.Dy())
	for _, polygon := range polygons {
		to := r.filler.MoveTo
		for _, p := range polygon {
			to(float32(p.X-float64(box.Min.X)), float32(p.Y-float64(box.Min.Y)))
			to = r.filler.LineTo
		}
		r.filler.ClosePath()
	}
	r.readMask(&r.mask, box)
	if opacity < 1 {
		for i, cover := range r.mask.Pix {
			r.mask.Pix[i] = uint8(float64(cover) * opacity)
		}
	}
	r.surface.fillMask(&r.mask, image.Point{}, colour)
}

// pixelAround returns the pixel that holds p.
func pixelAround(p Point) image.Rectangle {
	return image.Rect(0, 0, 1, 1).Add(image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y))))
}

// readMask makes a mask of the filler's path, whose origin is the corner of the box.
func (r *raster) readMask(mask *image.Alpha, box image.Rectangle) {
	n := box.Dx() * box.Dy()
	*mask = image.Alpha{Pix: slices.Grow(mask.Pix[:0], n)[:n], Stride: box.Dx(), Rect: r.filler.Bounds()}
	r.filler.DrawOp = draw.Src
	r.filler.Draw(mask, mask.Rect, image.Opaque, image.Point{}) // fastest when the two have the same bounds
	mask.Rect = box
}

// split returns the pixel that a coordinate is in, and how many grains into it.
func split(coordinate float64) (pixel, grains int) {
	n := int(math.Floor(coordinate*grain + 0.5))
	grains = n & (grain - 1)
	return (n - grains) / grain, grains
}

// stampKey names a symbol at a radius in grains.
type stampKey struct {
	symbol Symbol
	radius int
}

// rasterStamp keeps a mask for each place within a pixel at which its symbol has been drawn.
type rasterStamp struct {
	stampKey
	on    *raster
	masks [grain][grain]*stampMask
}

func (r *raster) stamp(s Symbol, radius float64) Stamp {
	key := stampKey{s, int(radius * r.scale * grain)}
	if r.stamps[key] == nil {
		r.stamps[key] = &rasterStamp{stampKey: key, on: r}
	}
	return r.stamps[key]
}

func (s *rasterStamp) At(centre Point, colour color.RGBA) {
	x, shiftX := split(centre.X * s.on.scale)
	y, shiftY := split(centre.Y * s.on.scale)
	mask := &s.masks[shiftX][shiftY]
	if *mask == nil {
		*mask = newStampMask(s.render(Point{float64(shiftX), float64(shiftY)}.Mul(1.0 / grain)))
	}
	s.on.lines.flush(s.on.surface)
	s.on.surface.stamp(*mask, x, y, colour)
}

// render draws the symbol white on black, and returns the pixels that it covers as a mask.
func (s *rasterStamp) render(shift Point) *image.Alpha {
	scale, radius := s.on.scale, float64(s.radius)/grain
	extent := int(1.5*radius+2*scale) + 2
	var scratch raster
	scratch.begin(image.Pt(2*extent, 2*extent), scale, rgb(0))
	centre := shift.Add(Point{float64(extent), float64(extent)})
	s.symbol.Draw(newCanvas(&scratch, nil), centre.Mul(1/scale), radius/scale, rgb(0xffffff))

	drawn, mask := scratch.finish(), image.NewAlpha(image.Rect(-extent, -extent, extent, extent))
	var covered image.Rectangle
	for i := range mask.Pix {
		if mask.Pix[i] = drawn.Pix[4*i]; mask.Pix[i] != 0 {
			covered = covered.Union(image.Rect(0, 0, 1, 1).Add(mask.Rect.Min).Add(image.Pt(i%mask.Stride, i/mask.Stride)))
		}
	}
	return mask.SubImage(covered).(*image.Alpha)
}

// glyphKey names one rendering of a glyph. It has no padding, so a map hashes it fast.
type glyphKey struct {
	glyph  *glyph
	size   float32 // in pixels to an em
	shift  int16   // in grains along the line
	upward int16   // 1 if the glyph is turned
}

func (r *raster) text(t Text, line *textLine) {
	r.lines.flush(r.surface)
	// Glyphs are placed along and across the line. The baseline is on a whole pixel, to keep it sharp.
	at, size := t.At, t.Font.Size*r.scale
	key := glyphKey{size: float32(size)}
	if t.Upward {
		at, key.upward = Point{-at.Y, at.X}, 1
	}
	origin := at.Add(t.origin(line)).Mul(r.scale)
	for _, g := range line.glyphs {
		along, shift := split(origin.X + g.at.X*size)
		pixel := image.Pt(along, int(math.Round(origin.Y)+math.Round(g.at.Y*size)))
		if t.Upward {
			pixel = image.Pt(pixel.Y, -pixel.X)
		}
		key.glyph, key.shift = g.glyph, int16(shift)
		mask := r.glyphs[key]
		if mask == nil {
			mask = r.renderGlyph(key)
			r.glyphs[key] = mask
		}
		r.surface.fillMask(mask, pixel, t.Colour)
	}
}

func (r *raster) renderGlyph(key glyphKey) *image.Alpha {
	segments, scale := key.glyph.outline(), float64(key.size)/float64(key.glyph.face.Upem())
	place := func(p opentype.SegmentPoint) Point {
		at := Point{float64(p.X)*scale + float64(key.shift)/grain, -float64(p.Y) * scale}
		if key.upward == 1 {
			return at.left()
		}
		return at
	}
	var box image.Rectangle
	for _, s := range segments {
		for _, p := range s.ArgsSlice() {
			box = box.Union(pixelAround(place(p)))
		}
	}
	mask := new(image.Alpha)
	if box.Empty() {
		return mask
	}
	r.filler.Reset(box.Dx(), box.Dy())
	for _, s := range segments {
		var x, y [3]float32
		for i, p := range s.ArgsSlice() {
			at := place(p)
			x[i], y[i] = float32(at.X-float64(box.Min.X)), float32(at.Y-float64(box.Min.Y))
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			r.filler.ClosePath()
			r.filler.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			r.filler.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			r.filler.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			r.filler.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	r.filler.ClosePath()
	r.readMask(mask, box)
	return mask
}
