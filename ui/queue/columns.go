package queue

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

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
