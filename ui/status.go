package ui

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// statusBar is the window's last line: a message, and the progress of any work.
type statusBar struct {
	window  fyne.Window
	content *fyne.Container
	message *widget.Label
	quiet   bool // it is there only while it has something to say

	jobs     func() []*desk.Job
	polling  *desk.Animation
	working  *fyne.Container
	what     *widget.Label
	progress *widget.ProgressBar
}

func newStatusBar(d *desk.Desk, jobs func() []*desk.Job, lessons func()) *statusBar {
	b := &statusBar{
		window: d.Window, jobs: jobs,
		message: &widget.Label{Importance: widget.LowImportance, Truncation: fyne.TextTruncateEllipsis},
		what:    widget.NewLabel(""), progress: widget.NewProgressBar(),
	}
	// On the bar, text is legible only over the part that is done.
	b.progress.TextFormatter = func() string { return "" }
	// Work that ends before the first poll never shows, so quick commands do not flicker.
	b.polling = d.NewAnimation(200*time.Millisecond, func(time.Duration) bool { return b.poll() })
	quiet := func(text string, icon fyne.Resource, hint string, tapped func()) *widgets.Button {
		button := widgets.NewButton(b.say, text, icon, hint, tapped)
		button.Importance = widget.LowImportance
		return button
	}
	bar := container.NewCenter(container.NewGridWrap(fyne.NewSize(160, b.what.MinSize().Height), b.progress))
	b.working = container.NewHBox(b.what, bar, quiet("Cancel", theme.CancelIcon(), "", b.cancel))
	b.working.Hide()
	right := container.NewHBox(b.working, quiet("Lessons", theme.HelpIcon(), "Choose a guided lesson.", lessons))
	line := container.NewStack(widgets.NewTint(), container.NewBorder(nil, nil, nil, right, b.message))
	b.content = container.New(layout.NewCustomPaddedVBoxLayout(0), widget.NewSeparator(), line)
	return b
}

func (b *statusBar) say(text string) {
	b.message.SetText(widgets.Excerpt(text, 400))
	b.showIfNeeded()
}

func (b *statusBar) setQuiet(quiet bool) {
	b.quiet = quiet
	b.watch()
	b.say("")
}

func (b *statusBar) showIfNeeded() {
	if needed := !b.quiet || b.message.Text != "" || b.working.Visible(); needed != b.content.Visible() {
		b.content.Hidden = !needed
		b.window.Content().Refresh()
	}
}

// watch is called when a job starts or ends.
func (b *statusBar) watch() {
	if len(b.jobs()) > 0 {
		b.polling.Start()
		return
	}
	b.polling.Stop()
	b.poll()
}

func (b *statusBar) poll() (busy bool) {
	jobs := b.jobs()
	busy = len(jobs) > 0
	if busy {
		what, done, total := jobs[len(jobs)-1].Progress()
		words, share := view.Printable(what)+"…", 0.0
		if total > 0 {
			share = float64(done) / float64(total)
			words += fmt.Sprintf(" %.0f%%", 100*share)
		}
		b.what.SetText(words)
		b.progress.SetValue(share)
	}
	if busy || b.working.Visible() {
		b.working.Hidden = !busy
		b.content.Refresh()
		b.showIfNeeded()
	}
	return busy
}

func (b *statusBar) cancel() {
	for _, job := range b.jobs() {
		job.Cancel()
	}
}
