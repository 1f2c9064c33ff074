package files

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// scrollable puts text in a pane that the keyboard can scroll too. Fyne's own
// takes no focus, so what lies below its edge would need a mouse.
func scrollable(content fyne.CanvasObject) fyne.CanvasObject {
	stop := &scrollStop{pane: container.NewVScroll(content)}
	stop.outline.FillColor = color.Transparent // the painter of pictures panics on none
	stop.ExtendBaseWidget(stop)
	return container.NewStack(stop, stop.pane)
}

// A scrollStop lies under a pane, and takes the focus for it.
type scrollStop struct {
	widget.BaseWidget
	pane    *container.Scroll
	outline canvas.Rectangle
}

// CreateRenderer implements [fyne.Widget].
func (s *scrollStop) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&s.outline)
}

// FocusGained implements [fyne.Focusable].
func (s *scrollStop) FocusGained() {
	s.outline.StrokeWidth, s.outline.StrokeColor = 2, theme.Color(theme.ColorNameForeground)
	s.Refresh()
}

// FocusLost implements [fyne.Focusable].
func (s *scrollStop) FocusLost() {
	s.outline.StrokeWidth = 0
	s.Refresh()
}

// TypedRune implements [fyne.Focusable].
func (s *scrollStop) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (s *scrollStop) TypedKey(key *fyne.KeyEvent) { widgets.ScrollByKey(s.pane, key.Name) }
