package requests

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// page is one of the tab's main views. Each has a toolbar, a primary button
// and a headline of its own, which come and go with it.
type page struct {
	desk     *desk.Desk
	item     *container.TabItem
	toolbar  *fyne.Container
	primary  *widgets.Button
	headline *widgets.Headline
	outcome  command.Outcome // the one on show
	busy     bool

	// obstacle says why the primary button cannot be pressed, if it cannot.
	obstacle func() error
	onEnable func() // the page's other buttons may have to follow
}

func newPage(d *desk.Desk, title, prompt string, primary *widgets.Button) *page {
	return &page{
		desk: d, item: container.NewTabItem(title, container.NewStack()), toolbar: container.NewHBox(primary),
		primary: primary.AsPrimary(), headline: widgets.NewHeadline(d.Window, prompt),
		obstacle: func() error { return nil }, onEnable: func() {},
	}
}

// run runs a command line, and calls show with its result, or else failed once
// the desk has reported why there is none.
func (p *page) run(args line, show func(command.Outcome), failed func()) {
	p.busy = true
	p.enable()
	p.desk.RunLine(args, func(outcome command.Outcome) {
		p.busy = false
		if outcome.Err == nil {
			show(outcome)
		} else {
			failed()
		}
		p.enable()
	})
}

// work is run for a page whose headline has only to say that it is waiting.
func (p *page) work(waiting string, args line, show func(command.Outcome)) {
	p.headline.Say(waiting)
	p.run(args, show, func() { p.headline.Say("That run gave no result.") })
}

func (p *page) enable() {
	var reason string
	if err := p.obstacle(); err != nil {
		reason = err.Error()
	} else if p.busy {
		reason = "The last run has not finished yet."
	}
	p.primary.DisableBecause(reason)
	p.onEnable()
}

// field returns a field that the page's primary button depends on, and that
// presses it on Return.
func (p *page) field(text string, check func(string) error) *widgets.Field {
	field := widgets.NewField(text, func(text string) error { return check(strings.TrimSpace(text)) })
	field.OnChanged = p.enable
	field.Entry.OnSubmitted = func(string) { p.primary.Press() }
	return field
}
