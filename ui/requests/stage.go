package requests

import (
	"image"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security/stage"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A stageView plays a story. A page takes its drawing as the stage, and its transport.
type stageView struct {
	drawing   *widgets.Drawing
	transport *frame.Transport
	animation *desk.Animation

	diagram *stage.Diagram // nil while there is only the hint
	events  []frame.Event
	at      time.Duration
	hint    string
	closed  bool // the hint lies over a closed guard
}

// newStageView returns a stage that has only a hint, which says what would bring a story.
func newStageView(d *desk.Desk, hint string) *stageView {
	v := &stageView{hint: hint}
	v.drawing = widgets.NewDrawing(scene.Pt(stage.IdealWidth, stage.IdealHeight), v.draw)
	v.drawing.OnTypedKey = v.typedKey
	v.animation = d.NewAnimation(desk.FrameInterval, v.advance)
	v.transport = frame.NewTransport(d, frame.Controls{
		Toggle: v.toggle, Back: v.back, Step: v.step, Skip: v.finish,
		Seek: func(to float64, _ bool) { v.seek(time.Duration(to) * time.Millisecond) },
	})
	return v
}

func (v *stageView) draw(room scene.Point, palette scene.Palette) scene.Scene {
	if v.diagram == nil {
		return stage.Hint(v.hint, v.closed, room, palette)
	}
	return v.diagram.Scene(v.at, room, palette).MapText(view.Printable)
}

// play plays a story from its start.
func (v *stageView) play(story stage.Story) { v.playFrom(story, 0) }

// playFrom shows the first events of a story as done, and plays the rest.
func (v *stageView) playFrom(story stage.Story, done int) {
	if len(story.Events) == 0 {
		v.clear(v.hint)
		return
	}
	v.diagram, v.events = stage.NewDiagram(story), nil
	for _, mark := range v.diagram.Marks() {
		kind := frame.Milestone
		switch mark.Kind {
		case stage.Copy, stage.Forgery:
			kind = frame.Attack
		case stage.Restart:
			kind = frame.Fault
		}
		v.events = append(v.events, frame.Event{At: float64(mark.At.Milliseconds()), Kind: kind})
	}
	story.Events = story.Events[:done]
	v.at = stage.NewDiagram(story).Length()
	v.animation.Start()
	v.refresh()
}

// clear takes the story away, and shows a hint.
func (v *stageView) clear(hint string) {
	v.animation.Stop()
	v.diagram, v.hint = nil, hint
	v.refresh()
}

// finish skips to the end. A page calls it when it goes out of sight.
func (v *stageView) finish() {
	if v.diagram != nil {
		v.seek(v.diagram.Length())
	}
}

// picture returns all of the story, with its title and legend, or nil if there is none.
func (v *stageView) picture() image.Image {
	if v.diagram == nil {
		return nil
	}
	return widgets.Render(v.diagram.Titled().MapText(view.Printable))
}

func (v *stageView) advance(elapsed time.Duration) (more bool) {
	v.at = min(v.at+time.Duration(float64(elapsed)*v.transport.Speed()), v.diagram.Length())
	if v.at == v.diagram.Length() {
		v.animation.Stop()
	}
	v.refresh()
	return v.animation.Running()
}

func (v *stageView) toggle() {
	if v.animation.Running() {
		v.animation.Stop()
	} else {
		if v.at == v.diagram.Length() {
			v.at = 0
		}
		v.animation.Start()
	}
	v.refresh()
}

func (v *stageView) seek(to time.Duration) {
	if v.diagram != nil {
		v.animation.Stop()
		v.at = min(max(to, 0), v.diagram.Length())
		v.refresh()
	}
}

func (v *stageView) back() {
	steps := v.diagram.Steps()
	next, _ := slices.BinarySearch(steps, v.at)
	v.seek(steps[max(next-1, 0)])
}

func (v *stageView) step() {
	steps := v.diagram.Steps()
	next, _ := slices.BinarySearch(steps, v.at+1)
	v.seek(steps[min(next, len(steps)-1)])
}

func (v *stageView) typedKey(key fyne.KeyName) (used bool) {
	button := map[fyne.KeyName]*widgets.Button{
		fyne.KeySpace: v.transport.Toggle, fyne.KeyLeft: v.transport.Back, fyne.KeyRight: v.transport.Step,
	}[key]
	if button != nil {
		button.Press()
	}
	return button != nil
}

func (v *stageView) refresh() {
	position := frame.Position{WhyNot: "There is nothing to play yet."}
	if v.diagram != nil {
		position = frame.Position{
			At: float64(v.at.Milliseconds()), End: float64(v.diagram.Length().Milliseconds()),
			Words: v.diagram.Elapsed(v.at), Events: v.events, Playing: v.animation.Running(),
		}
	}
	v.transport.Show(position)
	v.drawing.Refresh()
}
