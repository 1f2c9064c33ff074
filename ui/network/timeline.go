package network

import (
	"cmp"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/ui/widgets"
)

// normalSpeed is the place of 1× among the speeds, each twice the one before.
const normalSpeed = 2

// timeline is the row under the canvas that moves an election through time, and disturbs it.
type timeline struct {
	content                   fyne.CanvasObject
	pause, back, step, finish *widgets.Button
	speeds                    *widgets.Select
	slider                    *widget.Slider
	harms                     map[harm]*widgets.Button
}

func newTimeline(t *Tab) *timeline {
	arm := func(with harm, name string, icon fyne.Resource, hint string) *widgets.Button {
		return t.button(name, icon, hint, func() { t.arm(with) })
	}
	l := &timeline{
		pause:  t.button("Replay", theme.MediaReplayIcon(), "Pause, play or replay the election (Space)", t.pause),
		back:   t.button("", theme.NavigateBackIcon(), "Go back one tick.", func() { t.seek(t.model.now() - 1) }),
		step:   t.button("Step", theme.NavigateNextIcon(), "Play one tick.", t.step),
		finish: t.button("", theme.MediaSkipNextIcon(), "Skip to the result.", func() { t.seek(election.Never) }),
		speeds: widgets.NewSelect([]string{"¼×", "½×", "1×", "2×", "4×", "8×"}, nil),
		slider: widget.NewSlider(0, 1),
		harms: map[harm]*widgets.Button{
			capture: arm(capture, "Capture", theme.WarningIcon(), "Turn a node into an attacker, at the present tick."),
			kill:    arm(kill, "Kill", theme.CancelIcon(), "Take a node out at the present tick, which starts a new election."),
			cut:     arm(cut, "Cut", theme.ContentCutIcon(), "Take a link out at the present tick, which starts a new election."),
		},
	}
	l.speeds.PlaceHolder = "1× " // it sets the width
	l.speeds.SetSelectedIndex(normalSpeed)
	l.slider.OnChanged = func(tick float64) { t.scrub(election.Tick(tick), false) }
	l.slider.OnChangeEnded = func(tick float64) { t.scrub(election.Tick(tick), true) }
	// The widest of the button's three words keeps its room, so that the row stays still.
	pause := container.NewStack(widthOf(widget.NewButtonWithIcon(l.pause.Text, l.pause.Icon, nil)), l.pause)
	line, moves := widget.NewSeparator(), container.NewHBox(pause, l.back, l.step, l.finish)
	harms := container.NewHBox(l.speeds, widget.NewSeparator(), l.harms[capture], l.harms[kill], l.harms[cut])
	l.content = container.New(layout.NewBorderLayout(line, nil, moves, harms), line, moves, l.slider, harms) // in the order that Tab visits them
	return l
}

func (l *timeline) speed() float64 { return math.Exp2(float64(l.speeds.SelectedIndex() - normalSpeed)) }

func (l *timeline) show(t *Tab) {
	p := t.model.playback
	over := p != nil && p.done()
	switch {
	case over:
		l.pause.Text, l.pause.Icon = "Replay", theme.MediaReplayIcon()
	case t.playing:
		l.pause.Text, l.pause.Icon = "Pause", theme.MediaPauseIcon()
	default:
		l.pause.Text, l.pause.Icon = "Play", theme.MediaPlayIcon()
	}
	notRun := unless(p != nil, "Press Run first.")
	l.pause.DisableBecause(notRun)
	l.pause.Refresh()
	l.back.DisableBecause(notRun)
	stuck := cmp.Or(notRun, unless(!over, "The election is over. Replay plays it from the start."))
	l.step.DisableBecause(stuck)
	l.finish.DisableBecause(stuck)
	for with, b := range l.harms {
		b.DisableBecause(t.problem())
		highlight(b, with == t.armed)
	}
	if p == nil {
		l.slider.Disable()
	} else {
		l.slider.Enable()
	}
	l.follow(t.model)
}

// follow moves the slider to the present, and tells nobody.
func (l *timeline) follow(m *model) {
	l.slider.Value = float64(m.now())
	if m.playback != nil {
		l.slider.Max = float64(max(m.playback.ticks, 1))
	}
	l.slider.Refresh()
}
