package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// onlyWindow returns the program's one window. The driver cannot be asked for a
// control's own, since it does not know one that is embedded in another.
func onlyWindow() fyne.Window {
	windows := fyne.CurrentApp().Driver().AllWindows()
	return windows[len(windows)-1]
}

func screen() fyne.Canvas { return onlyWindow().Canvas() }

func isReturn(key *fyne.KeyEvent) bool {
	return key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter
}

// passOn gives a key to whatever would have had it with nothing in focus: the dialog in front.
func passOn(key *fyne.KeyEvent) {
	if typed := screen().OnTypedKey(); typed != nil {
		typed(key)
	}
}

// revealFocus scrolls the panes around the focused control until it can be seen.
func revealFocus() {
	window := screen()
	control, ok := window.Focused().(fyne.CanvasObject)
	if !ok {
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
