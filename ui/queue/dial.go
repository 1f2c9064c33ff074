package queue

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// A dial is a slider beside a field. The slider stops at round values, and the
// field takes any.
type dial struct {
	field  *widgets.Entry
	slider *widget.Slider
	scale  scale
}

func newDial(field *widgets.Entry, s scale) *dial {
	d := &dial{field: field, slider: widget.NewSlider(0, float64(len(s.stops)-1)), scale: s}
	d.slider.OnChanged = func(stop float64) { field.SetText(s.stops[int(stop)]) }
	d.follow()
	return d
}

// follow moves the slider to the stop that is nearest to the field's value.
func (d *dial) follow() {
	if stop, ok := d.scale.nearest(d.field.Text); ok && float64(stop) != d.slider.Value {
		d.slider.Value = float64(stop)
		d.slider.Refresh()
	}
}

// A scale is the values at which a slider stops.
type scale struct {
	stops []string
	read  func(text string) (float64, error)
}

func (s scale) nearest(text string) (stop int, ok bool) {
	value, err := s.read(text)
	if err != nil {
		return 0, false
	}
	distance := func(stop string) float64 {
		at, _ := s.read(stop)
		return math.Abs(at - value)
	}
	best := slices.MinFunc(s.stops, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	return slices.Index(s.stops, best), true
}
