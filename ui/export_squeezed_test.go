package ui

import (
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
)

func TestASqueezedControlGivesNoPictureAndNoPanic(t *testing.T) {
	test.NewTempApp(t)
	for width, drawn := range map[float32]bool{20: true, -2: false} {
		box := &canvas.Rectangle{FillColor: color.Black, StrokeColor: color.Black, StrokeWidth: 1, CornerRadius: 5}
		box.Move(fyne.NewPos(10, 10))
		box.Resize(fyne.NewSize(width, 27))
		sheet := software.NewCanvas()
		sheet.SetContent(container.NewWithoutLayout(box))
		sheet.Resize(fyne.NewSize(100, 100))
		if got := capture(sheet) != nil; got != drawn {
			t.Errorf("width %v: drawn is %v", width, got)
		}
	}
}
