package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Tint is a background that sets a panel apart, and follows the theme.
type Tint struct {
	widget.BaseWidget
	fill *canvas.Rectangle
}

// NewTint returns one, to be stacked under the panel.
func NewTint() *Tint {
	t := &Tint{fill: canvas.NewRectangle(theme.Color(theme.ColorNameHeaderBackground))}
	t.ExtendBaseWidget(t)
	return t
}

// Refresh implements [fyne.CanvasObject].
func (t *Tint) Refresh() {
	t.fill.FillColor = theme.Color(theme.ColorNameHeaderBackground)
	t.BaseWidget.Refresh()
}

// CreateRenderer implements [fyne.Widget].
func (t *Tint) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(t.fill) }
