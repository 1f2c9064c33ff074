package queue

import (
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling/stage"
	"github.com/trustbench/trustbench/ui/widgets"
)

// timeInSight is how long a request is seen coming, in real time.
const timeInSight = 2500 * time.Millisecond

// machineView is the monitor's stage: the machine of each track, whose requests can be picked.
type machineView struct {
	drawing *widgets.Drawing
	player  *player
	picture stage.Picture
	room    scene.Point // of the last scene
}

func newMachineView(p *player, onPick func()) *machineView {
	v := &machineView{player: p}
	v.drawing = widgets.NewDrawing(v.arrange().IdealRoom(), v.draw)
	v.drawing.KeepWhole = true
	v.drawing.OnTapped = func(at scene.Point) {
		const near = 18
		v.spots().tap(&p.playback, fyne.NewPos(float32(at.X), float32(at.Y)), near)
		onPick()
	}
	v.drawing.OnTypedKey = func(key fyne.KeyName) (used bool) {
		defer onPick()
		return v.spots().press(&p.playback, key)
	}
	return v
}

func (v *machineView) refresh() {
	v.drawing.SetIdeal(v.arrange().IdealRoom())
	v.drawing.Refresh()
}

// arrange brings the picture in line with the player.
func (v *machineView) arrange() *stage.Picture {
	p, picture := v.player, &v.picture
	picture.Key, picture.Reach, picture.Machines = p.key, p.source.settings().played(timeInSight), nil
	for _, t := range p.tracks() {
		picture.Machines = append(picture.Machines, t.machine)
	}
	singly := p.state.Waiting != nil && p.state.Total().Left <= stage.MostPlaces
	picture.Chosen, picture.Hint = stage.Choice{}, view.When(singly, "Click a waiting request to see its rank.")
	if t := p.picked(); t.chosen.picked {
		who, why := rank(p, t)
		picture.Chosen, picture.Rank = stage.Choice{Machine: t.machine, Request: t.chosen.request}, who+" "+why
		picture.Hint = "The arrow keys pick another request, and Escape none."
	}
	return picture
}

func (v *machineView) draw(room scene.Point, palette scene.Palette) scene.Scene {
	v.room = room
	return v.arrange().Scene(room, palette).MapText(view.Printable)
}

func (v *machineView) spots() (all spots) {
	for _, s := range v.arrange().Spots(v.room) {
		t := v.player.track
		if s.Machine != t.machine {
			t = v.player.beside
		}
		all = append(all, spot{s.Request, t, fyne.NewPos(float32(s.At.X), float32(s.At.Y))})
	}
	return all
}

// export returns the machines with a title and a legend, over another drawing unless that is nil.
func (v *machineView) export(title string, below fyne.CanvasObject) image.Image {
	const heightBelow = 300
	picture := *v.arrange()
	picture.Hint = ""
	whole := picture.Titled(title).MapText(view.Printable)
	if below == nil {
		return widgets.Render(whole)
	}
	top := canvas.NewImageFromImage(widgets.Render(whole))
	size := fyne.NewSize(float32(whole.Size.X), float32(whole.Size.Y))
	top.SetMinSize(size)
	return widgets.Snapshot(container.NewBorder(top, nil, nil, nil, below), size.AddWidthHeight(0, heightBelow))
}
