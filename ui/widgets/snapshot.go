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
	// Capture drops the renderers that have not been used for a minute, and a new
	// one has no layout. So they are dropped first, and all is then laid out again.
	sheet.Capture()
	sheet.SetContent(subject)
	sheet.Resize(size.Max(subject.MinSize()).Max(fyne.NewSquareSize(1)))
	for _, part := range visibleIn(subject) {
		kept := part.Size()
		part.Resize(kept.AddWidthHeight(1, 0)) // only a change of size makes Fyne lay it out
		part.Resize(kept)
	}
	subject.Refresh()
	return sheet.Capture()
}
