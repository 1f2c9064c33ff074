package queue

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/ui/widgets"
)

// toolbar holds the controls of the playback, and its clock.
type toolbar struct {
	content                         fyne.CanvasObject
	run, pause, step, skip, restart *widgets.Button
	speed                           *widget.Select
	clock                           *widget.Label
}

func newToolbar(t *Tab) *toolbar {
	b := &toolbar{
		run:     t.button(lang.L("Run"), theme.MediaPlayIcon(), lang.L("Run the experiment, and watch the queue."), t.model.play).AsPrimary(),
		pause:   t.button(lang.L("Pause"), theme.MediaPauseIcon(), lang.L("Hold the queue still."), t.model.pause),
		step:    t.button(lang.L("Step"), theme.MediaSkipNextIcon(), lang.L("Take one turn: drop, serve and refill."), t.model.step),
		skip:    t.button(lang.L("Skip to end"), theme.MediaFastForwardIcon(), lang.L("Get the result without watching."), t.skip),
		restart: t.button(lang.L("Restart"), theme.MediaReplayIcon(), lang.L("Go back to time 0."), func() { t.model.rewind() }),
		speed:   widget.NewSelect(nil, nil),
		clock:   widget.NewLabel(""),
	}
	for _, s := range speeds() {
		b.speed.Options = append(b.speed.Options, lang.L(s.name))
		if s.factor == t.model.speed {
			b.speed.Selected = lang.L(s.name)
		}
	}
	b.speed.OnChanged = func(string) {
		t.model.speed = speeds()[b.speed.SelectedIndex()].factor
		t.remember()
	}
	b.content = container.NewHBox(
		b.run, b.pause, b.step, b.skip, b.restart, widget.NewSeparator(),
		widget.NewLabel(lang.L("Speed")), b.speed, widget.NewSeparator(), b.clock,
	)
	return b
}

// enable disables the buttons that would do nothing, each with its reason.
func (b *toolbar) enable(m *model, skipping bool) {
	when := func(condition bool, reason string) string {
		if condition {
			return reason
		}
		return ""
	}
	wrong := when(!m.valid, lang.L("Correct the marked setting first."))
	current, playing := !m.outdated(), m.playback.playing
	b.run.DisableBecause(cmp.Or(wrong, when(playing && current, lang.L("It is running."))))
	b.pause.DisableBecause(when(!playing && !skipping, lang.L("Nothing is running.")))
	b.step.DisableBecause(wrong)
	b.skip.DisableBecause(cmp.Or(wrong, when(current && m.playback.Done(), lang.L("The experiment has ended."))))
	b.restart.DisableBecause(cmp.Or(wrong, when(current && !playing && m.playback.Now() == 0, lang.L("It is at time 0."))))
}

func (b *toolbar) showClock(p *playback) {
	now := p.Now()
	if p.Done() {
		now = p.Setup().Duration
	}
	setText(b.clock, fmt.Sprintf(lang.L("Simulated time: %.2f of %s s"), now.Seconds(), humanize.Commaf(p.Setup().Duration.Seconds())))
}
