package requests

import (
	"cmp"
	"net/http"
	"strconv"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// loadPage measures a server under a stream of freshly signed requests.
type loadPage struct {
	*page
	target                *target
	connections, duration *widgets.Field
	report                *report
}

func newLoadPage(d *desk.Desk, show func(command.Outcome), composed func() history.Draft) *loadPage {
	p := &loadPage{report: newReport()}
	p.page = newPage(d, "Load test", "Press Start to see how many signed requests a server answers, and how fast.",
		newButton(d, "Start", theme.MediaPlayIcon(), "Send the request over and over, signed afresh. Beyond this machine you are asked first.", func() {
			loadDraft.remember(d.Prefs, p.target.draft())
			p.work("Sending…", p.command(), show)
		}))
	p.target = newTarget(p.page, loadDraft.recall(d.Prefs, history.Draft{Method: http.MethodGet, URL: "/ping"}), composed)
	p.connections, p.duration = p.keptField(connectionsPref, "8", checkCount), p.keptField(durationPref, "2s", checkDuration)
	p.obstacle = func() error { return cmp.Or(p.target.err(), p.connections.Err(), p.duration.Err()) }
	p.item.Content = p.report.under(p.target.content, container.NewGridWithColumns(3,
		captioned("Key", p.target.key), captioned("Connections", p.connections), captioned("Duration", p.duration)))
	return p
}

func (p *loadPage) command() line {
	return p.target.command("load").with("keys", p.target.key.file).with("key", p.target.key.Selected).
		with("connections", p.connections.Text()).with("duration", p.duration.Text())
}

func (p *loadPage) present(report *httpcmd.LoadReport, made *httpcmd.Load) {
	p.target.setFlags(made.URL, made.Key, made.RequestFlags)
	p.connections.SetText(strconv.Itoa(made.Connections))
	p.duration.SetText(durationText(made.Duration))
	p.report.show(report.View())
}
