package files

import (
	"fmt"
	"math"
	"time"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A chainView shows a chain of versions, or a forgery of it, and lets the user step or play through it.
type chainView struct {
	chain   stage.Chain    // its Graph is nil if there is none
	forgery *stage.Forgery // is shown in place of the chain, unless it is nil
	hint    string         // says what would bring a chain here
	drawn   stage.Picture

	drawing   *widgets.Drawing
	transport *frame.Transport
	player    *desk.Animation
	waited    time.Duration             // by the player, at the present step
	picked    func(provenance.Numbered) // told a zero one if there is none
}

func newChainView(d *desk.Desk, picked func(provenance.Numbered)) *chainView {
	const idealHeight = 425
	v := &chainView{picked: picked}
	v.drawing = widgets.NewDrawing(scene.Pt(stage.Width(4)+1, idealHeight), v.draw)
	v.drawing.OnTypedKey = v.typed
	v.drawing.OnFocused = func() { d.Status("Left and Right pick a version, and Space plays through them.") }
	v.drawing.OnTapped = func(at scene.Point) {
		if step, found := v.drawn.StepAt(at); found {
			v.backToChain(step)
		}
	}
	v.player = d.NewAnimation(100*time.Millisecond, v.play)
	v.transport = frame.NewTransport(d, frame.Controls{
		Toggle: v.toggle,
		Back:   func() { v.seek(v.position() - 1) },
		Step:   func() { v.seek(v.position() + 1) },
		Skip:   func() { v.seek(v.end()) },
		Seek:   func(to float64, _ bool) { v.seek(int(math.Round(to))) },
	})
	return v
}

func (v *chainView) draw(room scene.Point, palette scene.Palette) scene.Scene {
	switch look := (stage.Look{Size: room, Palette: palette}); {
	case v.forgery != nil:
		v.drawn = v.forgery.Picture(look)
	case v.chain.Graph != nil:
		v.drawn = v.chain.Picture(look)
	default:
		v.drawn = stage.Hint(v.hint, look)
	}
	return v.drawn.MapText(view.Printable)
}

func (v *chainView) showHint(text string) {
	v.hint = text
	v.show(stage.Chain{})
}

func (v *chainView) show(chain stage.Chain) {
	v.player.Stop()
	v.chain, v.forgery = chain, nil
	v.pick(chain.Step)
}

// showForgery plays the forger's work from its first card.
func (v *chainView) showForgery(f stage.Forgery) {
	v.forgery = &f
	v.player.Start()
	v.goTo(0)
}

// backToChain ends a playback or a forgery, at a step of the chain.
func (v *chainView) backToChain(step int) {
	v.player.Stop()
	v.forgery = nil
	if v.chain.Graph != nil {
		step = min(step, len(v.chain.Versions)-1) // the forgery of a removed file shows a history that the tree lacks
	}
	v.pick(step)
}

// pickVersion picks a version if it is in the chain.
func (v *chainView) pickVersion(version *provenance.Version) {
	if v.chain.Graph == nil {
		return
	}
	if i, found := v.chain.Index(version); found {
		v.pick(i)
	}
}

func (v *chainView) pick(step int) {
	v.chain.Step = step
	switch {
	case v.chain.Graph == nil:
		v.picked(provenance.Numbered{})
	case step == stage.OnDisk:
		v.picked(v.chain.Versions[v.chain.Latest])
	default:
		v.picked(v.chain.Versions[step])
	}
	v.drawing.Refresh()
	v.showPosition()
}

// end returns the last place on the timeline, which has the object's own line and then what is on disk.
func (v *chainView) end() int {
	switch {
	case v.forgery != nil:
		return v.forgery.Last()
	case v.chain.Graph == nil:
		return 0
	case v.chain.Disk != nil:
		return v.chain.Latest + 1
	}
	return v.chain.Latest
}

// position returns the place on the timeline. The versions of other objects come after its end.
func (v *chainView) position() int {
	switch {
	case v.forgery != nil:
		return v.forgery.Step
	case v.chain.Graph == nil, v.chain.Step == stage.OnDisk:
		return v.end()
	case v.chain.Step > v.chain.Latest:
		return v.end() + v.chain.Step - v.chain.Latest
	}
	return v.chain.Step
}

// goTo shows a place on the timeline, or the nearest to it.
func (v *chainView) goTo(position int) {
	v.waited, position = 0, max(0, min(position, v.end()))
	switch {
	case v.forgery != nil:
		v.forgery.Step = position
		v.pick(v.chain.Step)
	case v.chain.Graph != nil && position > v.chain.Latest:
		v.pick(stage.OnDisk)
	default:
		v.pick(position)
	}
}

func (v *chainView) seek(position int) {
	v.player.Stop()
	v.goTo(position)
}

func (v *chainView) typed(key fyne.KeyName) (used bool) {
	to, moves := map[fyne.KeyName]int{
		fyne.KeyLeft: v.position() - 1, fyne.KeyRight: v.position() + 1, fyne.KeyHome: 0, fyne.KeyEnd: v.end(),
	}[key]
	switch {
	case key == fyne.KeySpace:
		v.transport.Toggle.Press()
	case key == fyne.KeyEscape && v.forgery != nil:
		v.backToChain(v.chain.Step)
	case !moves:
		return false
	case to > v.end() && v.forgery == nil && v.chain.Graph != nil:
		v.player.Stop()
		if other := v.chain.Latest + to - v.end(); other < len(v.chain.Versions) {
			v.pick(other)
		}
	default:
		v.seek(to)
	}
	return true
}

// pause stops the playback where it is.
func (v *chainView) pause() {
	v.player.Stop()
	v.showPosition()
}

// toggle pauses, or plays on. From the end it starts again.
func (v *chainView) toggle() {
	if v.player.Running() {
		v.pause()
		return
	}
	v.player.Start()
	if v.position() >= v.end() {
		v.goTo(0)
	}
	v.showPosition()
}

// play shows each step for a second at the usual speed.
func (v *chainView) play(elapsed time.Duration) (more bool) {
	v.waited += elapsed
	if v.waited.Seconds()*v.transport.Speed() >= 1 {
		v.goTo(v.position() + 1)
	}
	return v.position() < v.end()
}

func (v *chainView) showPosition() {
	position, end := v.position(), v.end()
	at := frame.Position{At: float64(min(position, end)), End: float64(end)}
	at.Playing = v.player.Running() && position < end
	switch {
	case v.forgery != nil:
		at.Words = fmt.Sprintf("card %d of %d", position+1, end+1)
	case v.chain.Graph == nil:
		at.WhyNot = "Select a recorded file to go through its versions."
	case v.chain.Step == stage.OnDisk:
		at.Words = "on disk"
	case position > end:
		at.Words = "another file's"
	default:
		at.Words = "version " + view.Figure(position+1) + " of " + view.Figure(v.chain.Latest+1)
	}
	if at.WhyNot == "" && end == 0 {
		at.WhyNot = "It has only one version."
	}
	if v.forgery == nil && v.chain.Graph != nil {
		at.Events = eventsOf(v.chain)
	}
	v.transport.Show(at)
}

// eventsOf marks the latest steps that are more than an edit, and a link that has snapped.
func eventsOf(chain stage.Chain) (events []frame.Event) {
	const most = 30
	for i := chain.Latest; i > 0 && len(events) < most; i-- {
		if chain.Versions[i].Event != provenance.Edited {
			events = append(events, frame.Event{At: float64(i), Kind: frame.Milestone})
		}
	}
	if chain.Disk != nil {
		events = append(events, frame.Event{At: float64(chain.Latest + 1), Kind: frame.Fault})
	}
	return events
}
