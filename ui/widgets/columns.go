package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// Columns puts objects side by side. Each has a width in units of the text's size,
// so that it grows with the text, and those with 0 share the rest. A hidden one takes no room.
func Columns(widths []float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(columns(widths), objects...)
}

type columns []float32

func (c columns) MinSize(objects []fyne.CanvasObject) (least fyne.Size) {
	for i, o := range objects {
		if o.Visible() {
			least.Width += c[i]*theme.TextSize() + theme.Padding()
			least.Height = max(least.Height, o.MinSize().Height)
		}
	}
	return least
}

func (c columns) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	rest, sharing := max(0, size.Width-c.MinSize(objects).Width+theme.Padding()), float32(0)
	for i, o := range objects {
		if o.Visible() && c[i] == 0 {
			sharing++
		}
	}
	var x float32
	for i, o := range objects {
		if !o.Visible() {
			continue
		}
		width := c[i] * theme.TextSize()
		if width == 0 {
			width = rest / sharing
		}
		o.Move(fyne.NewPos(x, 0))
		o.Resize(fyne.NewSize(width, size.Height))
		x += width + theme.Padding()
	}
}
