package chart

import (
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
)

// scale is the range of values along an axis. After pad, low is less than high.
type scale struct {
	low, high float64
	log       bool
	fractions bool // some value is not a whole number
}

func newScale(a Axis) scale {
	s := scale{low: math.Inf(1), high: math.Inf(-1), log: a.Log}
	for _, v := range []float64{a.Min, a.Max} {
		if a.shows(v) {
			s.include(v)
		}
	}
	return s
}

func (s *scale) include(v float64) {
	s.low, s.high = min(s.low, v), max(s.high, v)
	s.fractions = s.fractions || v != math.Trunc(v)
}

// pad gives an empty range some length, and a logarithmic one a margin.
func (s *scale) pad() {
	if s.low > s.high {
		s.low, s.high = 1, 10
	}
	if s.log {
		s.low, s.high = s.low/1.2, s.high*1.2
	} else if s.low == s.high {
		s.high += max(1, math.Abs(s.high))
	}
}

// share returns how far along the axis a value is, from 0 to 1.
func (s scale) share(v float64) float64 {
	if s.log {
		return (math.Log(v) - math.Log(s.low)) / (math.Log(s.high) - math.Log(s.low))
	}
	return (v - s.low) / (s.high - s.low)
}

// tick is a labelled value on an axis.
type tick struct {
	value float64
	label string
}

// ticks returns round values, with at most so many steps between them, but room for two at least.
func (s scale) ticks(steps float64) (ticks []tick) {
	steps = min(max(steps, 2), 8)
	add := func(v float64) {
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64) // 3 × 0.1 is not quite 0.3
		if share := s.share(v); share > -1e-9 && share < 1+1e-9 {
			ticks = append(ticks, tick{v, humanize.Commaf(v)})
		}
	}
	if s.log {
		low, high := math.Log10(s.low), min(math.Log10(s.high), 308)
		stride := max(1, int(math.Ceil((high-low)/steps)))
		for power := int(math.Ceil(low)) - stride; float64(power) <= high; power += stride {
			add(math.Pow10(power))
			if 3*(high-low) <= steps {
				add(2 * math.Pow10(power))
				add(5 * math.Pow10(power))
			}
		}
		if len(ticks) >= 2 {
			return ticks
		}
		ticks = nil // the range is so short that even steps serve it
	}
	step := roundStep((s.high - s.low) / steps)
	if !s.fractions {
		step = max(step, 1) // there is no such thing as half a candidate
	}
	for ; len(ticks) < 2 && step > 0 && !math.IsInf(step, 0); step = roundStep(step / 2.6) {
		ticks = nil
		for i := range 20 {
			add((math.Floor(s.low/step) + float64(i)) * step)
		}
	}
	return ticks
}

// roundStep returns the least number that is 1, 2 or 5 times a power of ten, and no less than least.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, digit := range []float64{1, 2, 5} {
		if digit*power >= least*(1-1e-9) {
			return digit * power
		}
	}
	return 10 * power
}
