package queue

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/ui/widgets"
)

const burstHint = "Add 100 requests at once."

// toolbar holds the choice of source, the controls of the playback, and its clock.
type toolbar struct {
	content                                *fyne.Container
	watching                               *fyne.Container // what only the monitor has a use for
	run, pause, step, skip, restart, burst *widgets.Button
	source, speed                          *widgets.Select
	clock                                  *widget.Label
}

func newToolbar(t *Tab) *toolbar {
	m := t.model
	button := func(text string, icon fyne.Resource, hint string, do func()) *widgets.Button {
		return t.button(text, icon, hint, func() { do(); t.refresh() })
	}
	b := &toolbar{
		run:     button("Run", theme.MediaPlayIcon(), "Work out the result of these settings.", t.run).AsPrimary(),
		pause:   button("Pause", theme.MediaPauseIcon(), "Hold the queue still, or let it go on.", t.pause),
		step:    button("Step", theme.MediaSkipNextIcon(), "Go on by one turn, arrival or end of service.", t.step),
		skip:    button("Skip to end", theme.MediaFastForwardIcon(), "Get the result without watching.", t.skip),
		restart: button("Restart", theme.MediaReplayIcon(), "Go back to time 0, with nothing counted.", t.restart),
		burst:   button("Burst", theme.UploadIcon(), burstHint, t.burst),
		source:  widgets.NewSelect(nil, nil), speed: widgets.NewSelect(nil, nil), clock: widget.NewLabel(""),
	}
	for _, s := range m.sources() {
		b.source.Options = append(b.source.Options, s.title)
	}
	for _, s := range speeds() {
		b.speed.Options = append(b.speed.Options, s.name)
	}
	// A list is as wide as its placeholder.
	b.source.PlaceHolder, b.speed.PlaceHolder = b.source.Options[0]+" ", b.speed.Options[len(speeds())-1]
	b.source.OnChanged = func(string) { t.choose(m.sources()[b.source.SelectedIndex()]) }
	b.speed.OnChanged = func(string) {
		m.source.speed = speeds()[b.speed.SelectedIndex()].factor
		t.remember()
	}
	b.watching = container.NewHBox(b.pause, b.step, b.skip, b.restart, b.burst, widget.NewSeparator(), b.speed, b.clock)
	b.content = container.NewHBox(widget.NewLabel("Source"), b.source, widget.NewSeparator(), b.run, b.watching)
	return b
}

// show sets the lists, and disables the buttons that would do nothing, each with its reason.
func (b *toolbar) show(m *model, asked *question, monitor bool) {
	when := func(condition bool, reason string) string { return unless(!condition, reason) }
	p, server := &m.playback, m.source == m.server
	wrong := cmp.Or(
		when(m.lacksTrace(), "Open a trace first."),
		when(!m.valid() || asked != nil && !asked.settings.valid(), "Correct the marked setting first."),
	)
	unread := when(m.source == m.trace && !slices.Equal(m.loadedFor, m.traceKey()), "Press Run to read the trace.")
	current, atStart := !m.outdated() && !p.altered, !p.playing && p.scene.now == 0 && !p.altered
	b.run.DisableBecause(cmp.Or(wrong, when(monitor && server && p.playing, "The server is being watched.")))
	b.pause.DisableBecause(when(atStart || p.feed.done(), "Nothing is running."))
	b.step.DisableBecause(cmp.Or(wrong, unread))
	b.skip.DisableBecause(cmp.Or(when(server, "Real traffic has no end."), wrong, when(current && p.feed.done(), "The run has ended.")))
	b.restart.DisableBecause(cmp.Or(wrong, unread, when(current && atStart, "It is at time 0.")))
	b.burst.DisableBecause(cmp.Or(when(m.source == m.paper, "The paper's queue is always full. Choose another source."), wrong, unread))

	b.burst.Hint = cmp.Or(
		when(server, "Send signed pings over 100 connections for a quarter of a second, each as soon as the last is answered."),
		burstHint,
	)

	b.pause.Text, b.pause.Icon = "Pause", theme.MediaPauseIcon()
	if !p.playing && !b.pause.Disabled() {
		b.pause.Text, b.pause.Icon = "Go on", theme.MediaPlayIcon()
	}
	b.source.Selected = m.source.title
	b.speed.Selected = b.speed.Options[slices.IndexFunc(speeds(), func(s speed) bool { return s.factor == m.source.speed })]
	b.speed.Hidden, b.clock.Hidden, b.watching.Hidden = server, server || unread != "", !monitor
	b.run.Hidden = !monitor && asked == nil // the Rules page has a primary button of its own
	b.content.Refresh()
}

func (b *toolbar) showClock(p *playback) {
	now, length := p.scene.now, p.feed.length()
	if p.feed.done() {
		now = length
	}
	setText(b.clock, fmt.Sprintf("%s of %s s simulated", humanize.FormatFloat("#,###.###", now.Seconds()), humanize.Commaf(length.Round(time.Millisecond).Seconds())))
}
