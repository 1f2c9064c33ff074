package scene

import "math"

// one is a pixel in the fixed point of positions across a line.
const one = 1 << 16

// stroke is a line, ready to be drawn. It steps along its longer axis, and at each
// step covers a short run of pixels across it, the two at the ends only in part.
type stroke struct {
	top           int   // where the first run begins
	rise, across  int32 // how far each run is from the last, and how long
	first, last   int32 // the steps
	opacity, dash int32
	paint         ink
	steep         bool // the steps are rows
}

// set makes k the line from a to b, in place since a frame may have tens of thousands. It reports
// whether the line is on the surface.
func (k *stroke) set(s surface, a, b Point, p *Pen) bool {
	enter, leave := s.area().Grown(p.Width).Clip(a, b)
	if !(enter <= leave) {
		return false
	}
	a, b = a.Toward(b, enter), a.Toward(b, leave)
	steps, steep := s.Rect.Dx(), math.Abs(b.Y-a.Y) > math.Abs(b.X-a.X)
	if steep {
		a, b, steps = Point{a.Y, a.X}, Point{b.Y, b.X}, s.Rect.Dy()
	}
	if a.X > b.X {
		a, b = b, a
	}
	slope := (b.Y - a.Y) / (b.X - a.X)
	thickness := p.Width * math.Sqrt(1+slope*slope)
	first, last := max(int(a.X+0.5), 0), min(int(b.X+0.5), steps)
	k.top = int((a.Y + (float64(first)+0.5-a.X)*slope - thickness/2) * one)
	k.rise, k.across, k.first, k.last = int32(slope*one), int32(thickness*one), int32(first), int32(last)
	k.opacity, k.dash, k.paint, k.steep = int32((1-p.Fade)*256), int32(math.Ceil(p.Dash)), inkOf(p.Colour), steep
	return first < last
}

// rows returns the first and the last row that k may touch.
func (k *stroke) rows() (first, last int) {
	if k.steep {
		return int(k.first), int(k.last) - 1
	}
	end := k.top + int(k.last-k.first)*int(k.rise)
	return min(k.top, end) / one, (max(k.top, end) + int(k.across)) / one
}

// shortStroke is how many steps take less time to try than to rule out.
const shortStroke = 16

// stepsIn returns the steps of k that may touch the rows from upper to just above lower.
func (k *stroke) stepsIn(upper, lower int) (from, to int) {
	first, last := int(k.first), int(k.last)
	switch {
	case k.steep:
		return max(first, upper), min(last, lower)
	case k.rise == 0 || last-first <= shortStroke:
		return first, last
	}
	a, b := (upper*one-int(k.across)-k.top)/int(k.rise), (lower*one-k.top)/int(k.rise)
	return max(first, first+min(a, b)), min(last, first+max(a, b)+1)
}

// draw draws what lies of k in the rows from upper to just above lower.
func (s surface) draw(k *stroke, upper, lower int) {
	least, most, stepStride, runStride := upper*one, lower*one, 4, s.Stride
	if k.steep {
		least, most, stepStride, runStride = 0, s.Rect.Dx()*one, s.Stride, 4
	}
	pix, first, rise, across := s.Pix, int(k.first), int(k.rise), int(k.across)
	paint, opacity := k.paint, int(k.opacity)
	step, last := k.stepsIn(upper, lower)
	for top := k.top + (step-first)*rise; step < last; step, top = step+1, top+rise {
		if k.dash != 0 && (step-first)/int(k.dash)%2 == 1 {
			continue
		}
		from, to := max(top, least), min(top+across, most)
		if from >= to {
			continue
		}
		// The first pixel, those that are covered whole, and the last.
		offset, next := step*stepStride+(from>>16)*runStride, min((from|(one-1))+1, to)
		blend(pix, offset, paint, uint32((next-from)*opacity>>16))
		for offset += runStride; next+one <= to; next, offset = next+one, offset+runStride {
			blend(pix, offset, paint, uint32(opacity))
		}
		if next < to {
			blend(pix, offset, paint, uint32((to-next)*opacity>>16))
		}
	}
}

// strokes holds lines back, to draw them a band of rows at a time. A band stays in
// the processor's cache; a long line across a large picture misses it at every step.
type strokes struct {
	held  []stroke
	bands [][]uint16 // for each, the places in held of the strokes that touch it, in order
}

const bandRows = 32

// line draws from a to b, at the latest by the next flush.
func (h *strokes) line(on surface, a, b Point, p Pen) {
	place := len(h.held)
	h.held = append(h.held, stroke{})
	k := &h.held[place]
	if !k.set(on, a, b, &p) {
		h.held = h.held[:place]
		return
	}
	for len(h.bands)*bandRows < on.Rect.Dy() {
		h.bands = append(h.bands, nil)
	}
	first, last := k.rows()
	for band := max(first, 0) / bandRows; band <= min(last, on.Rect.Dy()-1)/bandRows; band++ {
		h.bands[band] = append(h.bands[band], uint16(place))
	}
	if len(h.held) > math.MaxUint16 {
		h.flush(on)
	}
}

func (h *strokes) flush(on surface) {
	if len(h.held) == 0 {
		return
	}
	for band, places := range h.bands {
		for _, place := range places {
			on.draw(&h.held[place], band*bandRows, min((band+1)*bandRows, on.Rect.Dy()))
		}
		h.bands[band] = places[:0]
	}
	h.held = h.held[:0]
}
