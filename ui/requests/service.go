package requests

import (
	"cmp"
	"net/http"

	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// servicePage drills the user's own service. It opens on the demo bank, so
// that there is something to try first.
type servicePage struct {
	*page
	target *target
	signed *widgets.Check
	probe  *widgets.Field
	wait   *widgets.Field
	report *report
}

func newServicePage(d *desk.Desk, show func(command.Outcome), composed func() history.Draft) *servicePage {
	p := &servicePage{report: newReport(), signed: widgets.NewCheck("Sign it with", nil)}
	p.signed.Checked = true
	p.page = newPage(d, "Your service", "Describe a request that your service accepts, to learn whether a copy of it runs too.",
		newButton(d, "Drill the service", theme.MediaPlayIcon(), "Send the request and copies of it, for real. You are asked first.", func() {
			p.work("Drilling the service…", p.command(), show)
		}))
	p.target = newTarget(p.page, history.Draft{Method: http.MethodPost, URL: "/transfer", Body: bank.ExampleTransfer}, composed)
	p.probe = p.field("", optional(httpcmd.CheckURL))
	p.probe.Entry.PlaceHolder = "None: judge by the answers"
	p.wait = p.field("", optional(checkDuration))
	p.wait.Entry.PlaceHolder = "Never"
	p.obstacle = func() error { return cmp.Or(p.target.err(), p.probe.Err(), p.wait.Err()) }
	p.item.Content = p.report.under(p.target.content, across(
		captioned("Signature", across(p.signed, p.target.key, nil)),
		captioned("Probe: a GET of its state, such as /accounts", p.probe),
		captioned("Also replay after its window, such as 15s", p.wait)))
	return p
}

func (p *servicePage) command() line {
	args := p.target.command("drill").with("probe", p.probe.Text()).with("wait", p.wait.Text())
	if p.signed.Checked {
		args = args.with("keys", p.target.key.file).with("key", p.target.key.Selected)
	}
	return args
}

func (p *servicePage) present(report *httpcmd.DrillReport, made *httpcmd.Drill) {
	if made.Request == nil {
		p.target.setFlags(made.URL, made.Key, made.RequestFlags)
	} else if entry, err := httpcmd.Stored(p.desk.Env, made.Request); err == nil {
		entry.Draft.KeyID = made.Key
		p.target.set(entry.Draft)
	}
	p.signed.SetChecked(made.Key != "")
	p.probe.SetText(made.Probe)
	var wait string
	if made.Wait != 0 {
		wait = durationText(made.Wait)
	}
	p.wait.SetText(wait)
	v := view.View{Notes: report.View().Notes, Tables: []view.Table{view.Untyped("",
		[]view.Column{view.Words("Attack"), view.Words("Verdict"), view.Words("What happened")}, report.WorstFirst(),
		func(o drill.Outcome) []string { return []string{o.Title, string(o.Verdict), o.Detail} })}}
	p.report.show(v)
}
