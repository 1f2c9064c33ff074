package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/netsim/draw"
)

// Focus sends the keys to the canvas. It shows no sign of that until one is typed.
func (c *Canvas) Focus() {
	if window := fyne.CurrentApp().Driver().CanvasForObject(c); window != nil {
		window.Focus(c)
	}
	c.showSight(false)
}

// FocusGained implements [fyne.Focusable].
func (c *Canvas) FocusGained() { c.showSight(true) }

// FocusLost implements [fyne.Focusable].
func (c *Canvas) FocusLost() { c.showSight(false) }

// showSight leaves the frame as it is, since drawing one can take a while.
func (c *Canvas) showSight(shown bool) {
	c.ring.show(shown)
	c.sight.Hidden, c.sight.StrokeColor = !shown, theme.Color(theme.ColorNamePrimary)
	canvas.Refresh(c)
}

// TypedRune implements [fyne.Focusable]: + and - zoom, and 0 fits.
func (c *Canvas) TypedRune(r rune) {
	switch r {
	case '+', '=':
		c.Zoom(math.Sqrt2)
	case '-':
		c.Zoom(1 / math.Sqrt2)
	case '0':
		c.Fit()
	}
}

// TypedKey implements [fyne.Focusable]: the arrows pan, and Return clicks what
// they have brought under the sight.
func (c *Canvas) TypedKey(e *fyne.KeyEvent) {
	const stride = 2 * draw.Reach // so that no link can be stepped over
	arrows := map[fyne.KeyName]draw.Point{
		fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1},
	}
	switch step, isArrow := arrows[e.Name]; {
	case isReturn(e):
		c.showSight(true)
		c.pointer.shift = false
		c.Tapped(&fyne.PointEvent{Position: fyne.NewPos(c.Size().Width/2, c.Size().Height/2)})
	case isArrow && (c.OnArrow == nil || !c.OnArrow(step)):
		c.showSight(true)
		c.view.Pan(step.Mul(-stride))
		c.moved()
	case !isArrow && c.OnTypedKey != nil:
		c.OnTypedKey(e)
	}
}
