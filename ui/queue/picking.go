package queue

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
)

// A spot is where a request of a track was last drawn.
type spot struct {
	request
	track  *track
	centre fyne.Position
}

type spots []spot

// pickNearest picks the request nearest to a point, of those whose offset from it is allowed.
func (all spots) pickNearest(p *playback, to fyne.Position, allowed func(dx, dy float32) bool) {
	nearest := float32(math.MaxFloat32)
	for _, s := range all {
		if d := s.centre.Subtract(to); allowed(d.X, d.Y) && d.X*d.X+d.Y*d.Y < nearest {
			nearest = d.X*d.X + d.Y*d.Y
			p.pick(s.track, s.request)
		}
	}
}

// tap picks the nearest request, or none if none is so near.
func (all spots) tap(p *playback, at fyne.Position, near float32) {
	p.unpick()
	all.pickNearest(p, at, func(dx, dy float32) bool { return dx*dx+dy*dy < near*near })
}

// press lets an arrow pick the next request in its direction, from the picked one
// or else the first in rank. Escape lets go of the picked one.
func (all spots) press(p *playback, key fyne.KeyName) (used bool) {
	way, isArrow := map[fyne.KeyName]fyne.Delta{
		fyne.KeyLeft: {DX: -1}, fyne.KeyRight: {DX: 1}, fyne.KeyUp: {DY: -1}, fyne.KeyDown: {DY: 1},
	}[key]
	t := p.picked()
	chosen := t.selection()
	from := slices.IndexFunc(all, func(s spot) bool { return s.track == t && s.Number == chosen.Number })
	switch {
	case isArrow && from >= 0:
		p.pick(t, all[from].request)
		all.pickNearest(p, all[from].centre, func(dx, dy float32) bool { return dx*way.DX+dy*way.DY > 0 })
	case isArrow && len(all) > 0:
		p.pick(all[0].track, all[0].request)
	case key == fyne.KeyEscape && chosen.picked:
		p.unpick()
	default:
		return false
	}
	return true
}

// Tapped implements [fyne.Tappable].
func (v *waitingView) Tapped(event *fyne.PointEvent) {
	v.spots.tap(v.playback, event.Position, theme.TextSize())
	v.onPick()
}

// TypedKey implements [fyne.Focusable].
func (v *waitingView) TypedKey(key *fyne.KeyEvent) {
	v.spots.press(v.playback, key.Name)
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
