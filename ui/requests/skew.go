package requests

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// skewSlider sets how far the client's clock is from the server's. Its stops
// are close together near zero, where a second decides, and far apart beyond.
type skewSlider struct {
	content fyne.CanvasObject
	slider  *widget.Slider
	reading *widget.Label
	stops   []time.Duration // from zero outwards
	skew    time.Duration
}

func newSkewSlider() *skewSlider {
	s := &skewSlider{reading: &widget.Label{TextStyle: fyne.TextStyle{Bold: true}}}
	for _, seconds := range []time.Duration{0, 1, 2, 3, 5, 8, 10, 15, 30, 60, 90, 115, 125, 180, 300, 600} {
		s.stops = append(s.stops, seconds*time.Second)
	}
	last := float64(len(s.stops) - 1)
	s.slider = widget.NewSlider(-last, last)
	s.slider.OnChanged = func(stop float64) {
		if stop < 0 {
			s.read(-s.stops[int(-stop)])
		} else {
			s.read(s.stops[int(stop)])
		}
	}
	widest := &widget.Label{Text: skewText(-1000 * time.Second), TextStyle: s.reading.TextStyle}
	s.content = container.NewBorder(nil, nil, widget.NewLabel("Client's clock"), container.NewGridWrap(widest.MinSize(), s.reading), s.slider)
	s.set(0)
	return s
}

// set takes any skew, and puts the handle on the next stop.
func (s *skewSlider) set(skew time.Duration) {
	stop := 0
	for stop < len(s.stops)-1 && s.stops[stop] < skew.Abs() {
		stop++
	}
	if skew < 0 {
		stop = -stop
	}
	s.slider.SetValue(float64(stop))
	s.read(skew)
}

func (s *skewSlider) read(skew time.Duration) {
	s.skew = skew
	s.reading.SetText(skewText(skew))
}

func skewText(skew time.Duration) string {
	switch {
	case skew > 0:
		return fmt.Sprintf("%g s ahead", skew.Seconds())
	case skew < 0:
		return fmt.Sprintf("%g s behind", -skew.Seconds())
	}
	return "on time"
}
