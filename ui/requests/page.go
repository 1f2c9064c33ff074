package requests

import (
	"cmp"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// page is what the tab's pages share: a form, and a primary button that runs one action at a time.
type page struct {
	frame.Page
	desk   *desk.Desk
	form   *form.Form
	server *serverPanel // nil if the page sends nothing to the embedded server
	player *stageView   // nil if it plays no story
	busy   bool

	onEnable func() // for what else follows the form; may be nil
}

func newPage(d *desk.Desk, name, prompt string, primary *widgets.Button) *page {
	p := &page{
		Page: frame.Page{Name: name, Primary: primary, Headline: frame.NewHeadline(d, prompt)},
		desk: d, form: form.New(d.Prefs, "requests."+name),
	}
	p.form.OnChanged, p.form.OnSubmit = p.enable, primary.Press
	return p
}

// play gives the page a stage that plays stories, with its transport bar.
func (p *page) play(v *stageView) { p.player, p.Stage, p.Transport = v, v.drawing, v.transport }

// waiting says what must end before the page can run another action, if anything.
func (p *page) waiting() string {
	switch {
	case p.busy:
		return "The last run has not finished yet."
	case p.server != nil:
		return p.server.waiting()
	}
	return ""
}

func (p *page) enable() {
	p.Primary.DisableBecause(cmp.Or(p.form.Problem(), p.waiting()))
	if p.onEnable != nil {
		p.onEnable()
	}
}

// announce has the headline say what is under way, for a run that takes seconds.
func (p *page) announce(a action.Action) { p.Headline.Prompt(a.Title() + "…") }

// run runs a page's action. It puts the result in the headline, and then hands it to show.
// A failure has been reported by the desk, and goes to failed, which may be nil.
func run[R action.Result](p *page, a action.Of[R], show func(R), failed func()) {
	p.busy = true
	p.enable()
	desk.Run(p.desk, nil, a, func(done desk.Done[R]) {
		p.busy = false
		if p.server != nil {
			p.server.refresh()
		}
		if done.Err == nil {
			p.Headline.Show(done.Outcome)
			show(done.Value)
		} else {
			p.Headline.Prompt(a.Title() + " gave no result.")
			if failed != nil {
				failed()
			}
		}
		p.enable()
	})
}
