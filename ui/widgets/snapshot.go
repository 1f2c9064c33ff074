package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
)

// Snapshot draws an object that is in no window, at twice the given size. It is
// given at least the room that it needs: Fyne's painter panics on a negative width.
func Snapshot(subject fyne.CanvasObject, size fyne.Size) image.Image {
	sheet := software.NewCanvas()
	sheet.SetPadded(false)
	sheet.SetScale(2)
	sheet.SetContent(subject)
	sheet.Resize(size.Max(subject.MinSize()).Max(fyne.NewSquareSize(1)))
	return sheet.Capture()
}
