package network

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

func setVisible(o fyne.CanvasObject, visible bool) {
	switch {
	case visible == o.Visible():
	case visible:
		o.Show()
		o.Refresh() // a container that is shown does not lay itself out
	default:
		o.Hide()
	}
}

// say sets a label's text, and hides the label if there is none.
func say(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
	setVisible(label, text != "")
}

// widthOf shows nothing, and is as wide as a sample in whatever theme is in use.
func widthOf(sample fyne.CanvasObject) fyne.CanvasObject {
	sample.Hide()
	room := container.NewVScroll(sample)
	return container.New(layout.NewCustomPaddedLayout(0, -room.MinSize().Height, 0, 0), room)
}
