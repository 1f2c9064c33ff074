package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Flush is [Between] with no gaps, so that the lines and tints of its parts meet. top and bottom may be nil.
func Flush(top, middle, bottom fyne.CanvasObject) *fyne.Container {
	return container.New(flush{middle}, withoutNil(top, middle, bottom)...)
}

// flush stacks objects at their least heights, and gives the rest to one of them.
type flush struct{ stretched fyne.CanvasObject }

func (flush) MinSize(objects []fyne.CanvasObject) (least fyne.Size) {
	for _, o := range objects {
		if o.Visible() {
			size := o.MinSize()
			least = fyne.NewSize(max(least.Width, size.Width), least.Height+size.Height)
		}
	}
	return least
}

func (f flush) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	heights, rest := make([]float32, len(objects)), size.Height
	for i, o := range objects {
		if o != f.stretched && o.Visible() {
			heights[i] = o.MinSize().Height
			rest -= heights[i]
		}
	}
	var y float32
	for i, o := range objects {
		if o == f.stretched {
			heights[i] = max(rest, 0)
		}
		o.Move(fyne.NewPos(0, y))
		o.Resize(fyne.NewSize(size.Width, heights[i]))
		y += heights[i]
	}
}
