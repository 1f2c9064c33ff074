package queue

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
)

// A spot is where a request was last drawn.
type spot struct {
	request
	centre fyne.Position
}

// pickNearest picks the request nearest to a point, of those whose offset from it is allowed.
func (v *waitingView) pickNearest(to fyne.Position, allowed func(dx, dy float32) bool) {
	nearest := float32(math.MaxFloat32)
	for _, s := range v.spots {
		if d := s.centre.Subtract(to); allowed(d.X, d.Y) && d.X*d.X+d.Y*d.Y < nearest {
			nearest = d.X*d.X + d.Y*d.Y
			v.playback.pick(s.request)
		}
	}
}

// Tapped picks the nearest request, or none if none is near.
func (v *waitingView) Tapped(event *fyne.PointEvent) {
	v.playback.unpick()
	v.pickNearest(event.Position, func(dx, dy float32) bool { return dx*dx+dy*dy < theme.TextSize()*theme.TextSize() })
	v.onPick()
}

// TypedKey implements [fyne.Focusable]: an arrow picks the next request in its
// direction, and Escape goes back to the one that ranks first.
func (v *waitingView) TypedKey(key *fyne.KeyEvent) {
	way, isArrow := map[fyne.KeyName]fyne.Delta{
		fyne.KeyLeft: {DX: -1}, fyne.KeyRight: {DX: 1}, fyne.KeyUp: {DY: -1}, fyne.KeyDown: {DY: 1},
	}[key.Name]
	chosen := v.playback.selection().Number
	if from := slices.IndexFunc(v.spots, func(s spot) bool { return s.Number == chosen }); isArrow && from >= 0 {
		v.pickNearest(v.spots[from].centre, func(dx, dy float32) bool { return dx*way.DX+dy*way.DY > 0 })
	} else if isArrow || key.Name == fyne.KeyEscape {
		v.playback.unpick()
	}
	v.onPick()
}

// TypedRune implements [fyne.Focusable].
func (v *waitingView) TypedRune(rune) {}

// FocusGained implements [fyne.Focusable].
func (v *waitingView) FocusGained() {
	v.focused = true
	v.Refresh()
}

// FocusLost implements [fyne.Focusable].
func (v *waitingView) FocusLost() {
	v.focused = false
	v.Refresh()
}

// Cursor implements [desktop.Cursorable].
func (v *waitingView) Cursor() desktop.Cursor { return desktop.PointerCursor }
