package widgets

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Frame is the plan that every tab follows.
type Frame struct {
	Toolbar   fyne.CanvasObject
	Headline  fyne.CanvasObject // a [Headline], or a stack of them
	Main      fyne.CanvasObject // takes most of the room
	Inspector fyne.CanvasObject // to the right; it scrolls
	Below     fyne.CanvasObject // charts or a log, under Main; may be nil
	MainShare float64           // of the height, where there is a Below; 0 means 0.65
}

// Build places the parts. The user can drag the lines between them. Nothing in
// the toolbar or the inspector can force the window wider.
func (f Frame) Build() fyne.CanvasObject {
	for _, part := range []*fyne.CanvasObject{&f.Main, &f.Inspector, &f.Below} {
		if pages, ok := (*part).(*container.AppTabs); ok {
			*part = Turnable(pages)
		}
	}
	left := f.Main
	if f.Below != nil {
		rows := container.NewVSplit(f.Main, f.Below)
		rows.Offset = cmp.Or(f.MainShare, 0.65)
		left = rows
	}
	columns := container.NewHSplit(left, container.NewVScroll(f.Inspector))
	columns.Offset = 0.76
	top := container.NewVBox(container.NewHScroll(f.Toolbar), widget.NewSeparator(), f.Headline, widget.NewSeparator())
	return Between(top, columns, nil)
}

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
