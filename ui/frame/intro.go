package frame

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/trustbench/trustbench/ui/widgets"
)

// Intro stands on a stage until there is a result. It says what the page does, shows any
// details, and ends with what to press.
func Intro(about, press string, details ...fyne.CanvasObject) fyne.CanvasObject {
	first, last := widgets.Paragraph(about), widgets.Paragraph(press)
	first.Alignment, last.Alignment, last.TextStyle.Bold = fyne.TextAlignCenter, fyne.TextAlignCenter, true
	rows := slices.Concat([]fyne.CanvasObject{layout.NewSpacer(), first}, details,
		[]fyne.CanvasObject{last, layout.NewSpacer()})
	return container.NewVScroll(padded(container.New(layout.NewCustomPaddedVBoxLayout(0), rows...)))
}
