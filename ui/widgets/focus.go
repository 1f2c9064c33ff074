package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

func canvasOf(o fyne.CanvasObject) fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(o) }

func isReturn(key *fyne.KeyEvent) bool {
	return key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter
}

// passOn gives a key to whatever would have had it with nothing in focus: the dialog in front.
func passOn(from fyne.CanvasObject, key *fyne.KeyEvent) {
	if window := canvasOf(from); window != nil && window.OnTypedKey() != nil {
		window.OnTypedKey()(key)
	}
}

// reveal scrolls the panes around a control until it can be seen.
func reveal(control fyne.CanvasObject) {
	window := canvasOf(control)
	if window == nil {
		return
	}
	place := fyne.CurrentApp().Driver().AbsolutePositionForObject
	for _, around := range pathTo(front(window), control) {
		if pane, ok := around.(*container.Scroll); ok {
			near := place(control).Subtract(place(pane))
			far := near.Add(control.Size()).Subtract(pane.Size())
			pane.ScrollToOffset(pane.Offset.AddXY(min(near.X, max(far.X, 0)), min(near.Y, max(far.Y, 0))))
		}
	}
}

// ring outlines a control while it has the focus. Fyne's own sign is a faint
// tint, which is lost on a blue button and absent from an empty list.
type ring struct{ outline canvas.Rectangle }

func (r *ring) show(focused bool) {
	r.outline.StrokeWidth = 0
	if focused {
		r.outline.StrokeWidth = 2
	}
	r.paint()
}

func (r *ring) paint() {
	r.outline.Hidden = r.outline.StrokeWidth == 0
	r.outline.StrokeColor, r.outline.CornerRadius = theme.Color(theme.ColorNameForeground), theme.InputRadiusSize()
	r.outline.Refresh()
}

// around adds the ring to a control's renderer.
func (r *ring) around(control fyne.WidgetRenderer) fyne.WidgetRenderer {
	r.paint()
	return ringed{control, r}
}

type ringed struct {
	fyne.WidgetRenderer
	ring *ring
}

func (r ringed) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	r.ring.outline.Resize(size)
}

func (r ringed) Objects() []fyne.CanvasObject {
	parts := r.WidgetRenderer.Objects()
	if r.ring.outline.Hidden {
		return parts
	}
	return append(parts[:len(parts):len(parts)], &r.ring.outline)
}

func (r ringed) Refresh() {
	r.WidgetRenderer.Refresh()
	if !r.ring.outline.Hidden {
		r.ring.paint()
	}
}
