package network

import (
	"cmp"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// toolbar has the file and drawing tools on the left, and the election's on the right.
type toolbar struct {
	content                  fyne.CanvasObject
	run, pause, step, finish *widgets.Button
	speeds                   *widget.Select
}

func newToolbar(t *Tab) *toolbar {
	button := func(text string, icon fyne.Resource, hint string, do func()) *widgets.Button {
		b := widgets.NewButton(t.desk.Status, text, icon, hint, do)
		b.Importance = widget.LowImportance
		return b
	}
	b := &toolbar{
		run:    button(lang.L("Run"), theme.MediaPlayIcon(), lang.L("Hold an election, and watch its messages (Ctrl+Enter)"), t.run).AsPrimary(),
		pause:  button(lang.L("Pause"), theme.MediaPauseIcon(), lang.L("Pause, play or replay the election (Space)"), t.pause),
		step:   button(lang.L("Step"), theme.NavigateNextIcon(), lang.L("Play one tick."), t.step),
		finish: button("", theme.MediaSkipNextIcon(), lang.L("Skip to the result."), t.finish),
		speeds: widget.NewSelect([]string{"¼×", "½×", "1×", "2×", "4×", "8×"}, nil),
	}
	b.speeds.PlaceHolder = "1× " // it sets the width
	b.speeds.SetSelectedIndex(normalSpeed)
	b.content = container.NewHBox(t.Toolbar(), layout.NewSpacer(),
		t.settings.rules, b.run, container.NewGridWithColumns(2, b.pause, b.step), b.finish, b.speeds)
	return b
}

// normalSpeed is the place of 1× among the speeds, each twice the one before.
const normalSpeed = 2

func (b *toolbar) speed() float64 { return math.Exp2(float64(b.speeds.SelectedIndex() - normalSpeed)) }

// unless returns the reason if the condition fails, and else nothing.
func unless(condition bool, reason string) string {
	if condition {
		return ""
	}
	return reason
}

func (b *toolbar) show(t *Tab) {
	m := t.model
	empty := unless(m.graph().Len() > 0, lang.L("The network has no nodes yet."))
	b.run.DisableBecause(cmp.Or(empty, t.settings.problem(), t.inspector.problem()))

	notRun := unless(m.playback != nil, lang.L("Press Run first."))
	over := m.playback != nil && m.playback.done()
	switch {
	case over:
		b.pause.Text, b.pause.Icon = lang.L("Replay"), theme.MediaReplayIcon()
	case m.playback != nil && !t.playing:
		b.pause.Text, b.pause.Icon = lang.L("Play"), theme.MediaPlayIcon()
	default:
		b.pause.Text, b.pause.Icon = lang.L("Pause"), theme.MediaPauseIcon()
	}
	b.pause.DisableBecause(notRun)
	b.pause.Refresh()
	stuck := cmp.Or(notRun, unless(!over, lang.L("The election is over. Replay plays it from the start.")))
	b.step.DisableBecause(stuck)
	b.finish.DisableBecause(stuck)
}

func setVisible(o fyne.CanvasObject, visible bool) {
	if visible {
		o.Show()
	} else {
		o.Hide()
	}
}
