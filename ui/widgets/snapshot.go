package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
)

// Snapshot draws an object at twice the given size. It is first laid out afresh, in at
// least the room that it needs: a part that has outgrown its room leaves another
// a negative width, on which Fyne's painter panics.
func Snapshot(subject fyne.CanvasObject, size fyne.Size) image.Image {
	sheet := software.NewCanvas()
	sheet.SetPadded(false)
	sheet.SetScale(2)
	sheet.SetContent(subject)
	sheet.Resize(size.Max(subject.MinSize()).Max(fyne.NewSquareSize(1)))
	subject.Refresh()
	return sheet.Capture()
}
