package requests

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

func newButton(d *desk.Desk, text string, icon fyne.Resource, hint string, tapped func()) *widgets.Button {
	return widgets.NewButton(func(text string) { d.Status(text) }, text, icon, hint, tapped)
}

// newMenu returns a choice that is as wide as widest.
func newMenu(widest string, options ...string) *widgets.Select {
	menu := widgets.NewSelect(options, nil)
	menu.PlaceHolder = widest
	return menu
}

// choose selects an option, and adds it first if it is new. It calls no OnChanged.
func choose(menu *widgets.Select, option string) {
	if !slices.Contains(menu.Options, option) {
		menu.Options = append(menu.Options, option)
	}
	menu.Selected = option
	menu.Refresh()
}

// labelled puts a label to the left of a control.
func labelled(label string, control fyne.CanvasObject) fyne.CanvasObject {
	return container.NewBorder(nil, nil, widget.NewLabel(label), nil, control)
}

// captioned puts a label above a control.
func captioned(label string, control fyne.CanvasObject) fyne.CanvasObject {
	return container.New(layout.NewCustomPaddedVBoxLayout(-theme.Padding()), &widget.Label{Text: label, SizeName: theme.SizeNameCaptionText}, control)
}

// across is a row whose middle takes the spare width. Unlike Fyne's own border,
// it has Tab go from left to right. Either side may be nil.
func across(left, middle, right fyne.CanvasObject) *fyne.Container {
	parts := slices.DeleteFunc([]fyne.CanvasObject{left, middle, right}, func(o fyne.CanvasObject) bool { return o == nil })
	return container.New(layout.NewBorderLayout(nil, nil, left, right), parts...)
}
