package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Tint is a patch of one of the theme's colours, which it follows.
type Tint struct {
	widget.BaseWidget
	colour fyne.ThemeColorName
	fill   canvas.Rectangle
}

// NewTint returns a background that sets a panel apart, to be stacked under it.
func NewTint() *Tint { return newTint(theme.ColorNameHeaderBackground) }

// NewUnderline returns a thin bar that marks the choice in use.
func NewUnderline() *Tint { return newTint(theme.ColorNamePrimary) }

func newTint(colour fyne.ThemeColorName) *Tint {
	t := &Tint{colour: colour}
	t.fill.FillColor = theme.Color(colour)
	t.fill.SetMinSize(fyne.NewSize(0, 2))
	t.ExtendBaseWidget(t)
	return t
}

// Refresh implements [fyne.CanvasObject].
func (t *Tint) Refresh() {
	t.fill.FillColor = theme.Color(t.colour)
	t.BaseWidget.Refresh()
}

// CreateRenderer implements [fyne.Widget].
func (t *Tint) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(&t.fill) }
