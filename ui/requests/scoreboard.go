package requests

import (
	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security/stage"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A scoreboardView shows a scoreboard. The arrows select a cell, and a click or Enter opens it.
type scoreboardView struct {
	drawing        *widgets.Drawing
	board          *stage.Scoreboard
	room           scene.Point // that it was last drawn for
	selected, open func(stage.Cell)
}

func newScoreboardView(selected, open func(stage.Cell)) *scoreboardView {
	const idealHeight = 460
	v := &scoreboardView{board: new(stage.Scoreboard), selected: selected, open: open}
	v.drawing = widgets.NewDrawing(scene.Pt(stage.IdealWidth, idealHeight), v.draw)
	v.drawing.OnTapped, v.drawing.OnTypedKey = v.tapped, v.typedKey
	return v
}

func (v *scoreboardView) draw(room scene.Point, palette scene.Palette) scene.Scene {
	v.room = room
	return v.board.Scene(room, palette)
}

// show keeps the selection.
func (v *scoreboardView) show(board *stage.Scoreboard) {
	board.Selected, v.board = v.board.Selected, board
	v.drawing.Refresh()
}

func (v *scoreboardView) choose(at stage.Cell) {
	v.board.Selected = &at
	v.drawing.Refresh()
	v.selected(at)
}

func (v *scoreboardView) tapped(point scene.Point) {
	if at, inside := v.board.CellAt(point, v.room); inside {
		v.choose(at)
		v.open(at)
	}
}

func (v *scoreboardView) typedKey(key fyne.KeyName) (used bool) {
	step, moves := map[fyne.KeyName]stage.Cell{
		fyne.KeyUp: {Attack: -1}, fyne.KeyDown: {Attack: 1}, fyne.KeyLeft: {Scheme: -1}, fyne.KeyRight: {Scheme: 1},
	}[key]
	opens := key == fyne.KeyReturn || key == fyne.KeyEnter || key == fyne.KeySpace
	switch at := v.board.Selected; {
	case !moves && !opens:
		return false
	case at == nil:
		v.choose(stage.Cell{})
	case opens:
		v.open(*at)
	default:
		v.choose(stage.Cell{
			Attack: min(max(at.Attack+step.Attack, 0), len(v.board.Attacks)-1),
			Scheme: min(max(at.Scheme+step.Scheme, 0), len(v.board.Schemes)-1),
		})
	}
	return true
}
