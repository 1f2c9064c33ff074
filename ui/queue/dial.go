package queue

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A dial is a slider beside a field. The slider stops at round values, and the
// field takes any.
type dial struct {
	field  *widget.Entry
	slider *widget.Slider
	scale  scale
}

func newDial(field *widget.Entry, s scale) *dial {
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

// columns lays a row's parts side by side. Each has a width in letters, and the
// one with none takes the rest.
type columns []float32

func (c columns) fixed() (width float32) {
	for _, letters := range c {
		width += letters * theme.TextSize()
	}
	return width
}

func (c columns) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := fyne.NewSize(c.fixed()+4*theme.TextSize(), 0)
	for _, o := range objects {
		size.Height = max(size.Height, o.MinSize().Height)
	}
	return size
}

func (c columns) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var x float32
	for i, o := range objects {
		width := cmp.Or(c[i]*theme.TextSize(), size.Width-c.fixed())
		o.Move(fyne.NewPos(x, 0))
		o.Resize(fyne.NewSize(width-theme.Padding(), size.Height))
		x += width
	}
}
