package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Between gives middle the room that top and bottom leave; either may be nil.
// Tab visits them from the top down, whereas in Fyne's border it starts in the middle.
func Between(top, middle, bottom fyne.CanvasObject) *fyne.Container {
	parts := slices.DeleteFunc([]fyne.CanvasObject{top, middle, bottom}, func(o fyne.CanvasObject) bool { return o == nil })
	return container.New(layout.NewBorderLayout(top, bottom, nil, nil), parts...)
}

// Heading returns the title of a section.
func Heading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
}

// Aside returns small grey text that wraps, such as a hint.
func Aside(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText, Importance: widget.LowImportance}
}

// Paragraph returns text that wraps to the room it has.
func Paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}
