package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

// Between gives middle the room that top and bottom leave; either may be nil.
// Tab visits them from the top down, whereas in Fyne's border it starts in the middle.
func Between(top, middle, bottom fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewBorderLayout(top, bottom, nil, nil), withoutNil(top, middle, bottom)...)
}

func withoutNil(parts ...fyne.CanvasObject) []fyne.CanvasObject {
	return slices.DeleteFunc(parts, func(o fyne.CanvasObject) bool { return o == nil })
}

// Heading returns the title of a section.
func Heading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
}

// Aside returns small grey text that wraps, such as a hint.
func Aside(text string) *widget.Label {
	label := Paragraph(text)
	label.SizeName, label.Importance = theme.SizeNameCaptionText, widget.LowImportance
	return label
}

// Paragraph returns text that wraps to the room it has.
func Paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

// Excerpt makes a text safe to show, and cuts it off after so many characters.
func Excerpt(s string, longest int) string { return view.Printable(view.Cut(s, longest)) }
