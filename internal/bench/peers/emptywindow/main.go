// Emptywindow is the least that a Fyne program can be: a window of Trustbench's
// size with a line of text. What it costs to start and to keep open is the limit.
package main

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

func main() {
	window := app.New().NewWindow("Trustbench's peer") // scripts/window.sh finds it by that first word
	window.SetContent(container.NewVBox(widget.NewLabel("Nothing happens here.")))
	window.Resize(fyne.NewSize(1280, 720))
	window.ShowAndRun()
}
