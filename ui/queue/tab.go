// Package queue is the window's Queue tab, which plays the paper's experiment
// on the lab's own engine and shows who waits, and who is served. Start at [New].
// The state is in model.go and playback.go, which know no widget.
package queue

import (
	"fmt"
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Tab implements [desk.Tab] and [desk.Pictured].
type Tab struct {
	desk      *desk.Desk
	model     *model
	animation *desk.Animation
	skipping  *desk.Job // nil unless the end is being worked out
	shown     bool

	content   fyne.CanvasObject
	toolbar   *toolbar
	headline  *widgets.Headline
	waiting   *waitingView
	inspector *inspector
	form      *form
	restore   *widgets.Button
	results   *results
}

// New returns the tab at time 0 of an experiment with the settings last used.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, model: newModel(), inspector: newInspector(), results: newResults()}
	t.recall()
	t.animation = d.NewAnimation(desk.FrameInterval, t.frame)
	t.toolbar = newToolbar(t)
	t.headline = widgets.NewHeadline(d.Window, "")
	t.waiting = newWaitingView(&t.model.playback, t.refresh)
	t.restore = widgets.NewButton(t.status, lang.L("Use the paper's"), nil, lang.L("Go back to the settings of Table 1."), func() {
		t.model.adopt(scheduling.PaperSetup())
		t.form.fill(nil)
		t.edited()
	})
	t.form = newForm(t.model, t.restore, t.edited, t.Primary)
	t.content = widgets.Frame{
		Toolbar:   t.toolbar.content,
		Headline:  t.headline,
		Main:      t.waiting,
		Below:     t.results.content,
		MainShare: 0.52,
		Inspector: container.NewPadded(container.NewVBox(t.inspector.content, widget.NewSeparator(), t.form.content)),
	}.Build()
	t.refresh()
	return t
}

// Content implements [desk.Tab].
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Show implements [desk.Tab].
func (t *Tab) Show(outcome command.Outcome) {
	if result, ok := outcome.Result.(*queuecmd.PaperResult); ok {
		t.stopSkipping()
		t.model.show(result.Experiment)
		t.form.fill(nil)
		t.refresh()
	}
}

// SetShown implements [desk.Tab]. Simulated time stands still while the tab is hidden.
func (t *Tab) SetShown(shown bool) {
	t.shown = shown
	t.animate()
}

// Primary implements [desk.Tab].
func (t *Tab) Primary() { t.toolbar.run.Press() }

// Picture implements [desk.Pictured]: the waiting requests, at twice the screen's size.
func (t *Tab) Picture() image.Image {
	sheet := software.NewCanvas()
	sheet.SetScale(2)
	sheet.SetContent(newWaitingView(&t.model.playback, nil))
	sheet.Resize(t.waiting.Size())
	return sheet.Capture()
}

// Close implements [desk.Tab].
func (t *Tab) Close() {
	t.stopSkipping()
	t.SetShown(false)
}

// button returns a control of the playback. Each overrules a skip to the end.
func (t *Tab) button(text string, icon fyne.Resource, hint string, do func()) *widgets.Button {
	return widgets.NewButton(t.status, text, icon, hint, func() {
		t.stopSkipping()
		do()
		t.refresh()
	})
}

func (t *Tab) status(text string) { t.desk.Status(text) }

func (t *Tab) edited() {
	t.remember()
	if t.model.playback.Now() == 0 && !t.model.playback.playing {
		t.model.rewind() // there is no result to lose, so show what Run would begin with
	}
	t.refresh()
}

// skip has the command work out the end, in the background.
func (t *Tab) skip() {
	t.model.pause()
	var job *desk.Job
	job = t.desk.Run(t.model.settings.line(), func(outcome command.Outcome) {
		if job != t.skipping {
			return
		}
		t.skipping = nil
		if result, ok := outcome.Result.(*queuecmd.PaperResult); ok {
			t.model.playback = playback{Experiment: result.Experiment}
		}
		t.refresh()
	})
	t.skipping = job
}

func (t *Tab) stopSkipping() {
	t.skipping.Cancel()
	t.skipping = nil
}

// announce tells the desk of an experiment that was watched to its end, so that
// it can be copied and exported like any command's result.
func (t *Tab) announce(e *scheduling.Experiment) {
	paper := queuecmd.Paper(e.Setup())
	t.desk.OnRun(command.Outcome{Args: settingsOf(e.Setup()).line(), Action: &paper, Result: queuecmd.NewPaperResult(e)})
}

func (t *Tab) animate() {
	if t.shown && t.model.playback.playing {
		t.animation.Start()
	} else {
		t.animation.Stop()
	}
}

// frame moves the requests. Words and charts follow less often, as nobody could read them so fast.
func (t *Tab) frame(elapsed time.Duration) (more bool) {
	p := &t.model.playback
	before := p.Now()
	p.advance(elapsed, t.model.speed)
	switch {
	case p.Done():
		t.refresh()
	case p.Now() == before:
	case t.results.due():
		t.redraw()
	default:
		t.waiting.Refresh()
	}
	return p.playing
}

// refresh brings all of the tab in line with the model.
func (t *Tab) refresh() {
	if p := &t.model.playback; p.justEnded {
		p.justEnded = false
		t.announce(p.Experiment)
	}
	t.toolbar.enable(t.model, t.skipping != nil)
	if t.model.valid && t.model.setup == scheduling.PaperSetup() {
		t.restore.DisableBecause(lang.L("These are the paper's settings."))
	} else {
		t.restore.DisableBecause("")
	}
	t.redraw()
	t.animate()
}

func (t *Tab) redraw() {
	p := &t.model.playback
	result := queuecmd.NewPaperResult(p.Experiment)
	view := result.View()
	t.waiting.Refresh()
	t.toolbar.showClock(p)
	t.inspector.show(p.choice(), p.Setup().Weights())
	t.results.show(view, result.Served, t.model)
	t.lead(view)
}

// lead writes the headline: the result at the end, and until then what is going on.
func (t *Tab) lead(view action.View) {
	switch p := &t.model.playback; {
	case p.Done():
		t.headline.Set(view)
	case p.Now() == 0:
		t.headline.Say(lang.L("The queue is full, and will be kept full. Press Run to see who is served."))
	case p.playing && t.model.speed >= 1:
		t.headline.Say(lang.L("So far, ") + view.Sentence)
	default:
		t.headline.Say(describeTurn(p))
	}
}

func describeTurn(p *playback) string {
	turn, _ := p.Progress()
	last := p.LastTurn()
	text := fmt.Sprintf(lang.L("Turn %s: %s timed out"), action.Figure(turn), action.Count(last.TimedOut, "request"))
	if last.Served.Number == 0 {
		return text + lang.L(", and none was left to serve.")
	}
	return text + fmt.Sprintf(lang.L(", and %s request %s was served after %s."),
		scheduling.PaperClasses()[last.Served.Class].Name, action.Figure(last.Served.Number), inMilliseconds(p.Now()-last.Served.Arrived))
}
