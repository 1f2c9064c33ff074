package requests

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// servicePage drills the user's own service. It opens on the demo bank, so
// that there is something to try first.
type servicePage struct {
	*page
	editor  *editor
	results results

	signed bool
	probe  string
	wait   time.Duration
}

func newServicePage(d *desk.Desk, server *serverPanel, console *editor) *servicePage {
	p := &servicePage{signed: true, results: newResults(serviceIntro())}
	p.page = newPage(d, "Your service", "Describe a request that your service accepts, to learn whether a copy runs too.",
		newButton(d, "Drill it", "Send the request and copies of it, for real. You are asked first.", p.start))
	p.server, p.editor = server, newEditor(p.page, transferDraft())

	signed := form.Switch(p.form, "Sign the requests", &p.signed)
	probe := form.Entry(p.form, "Probe", &p.probe, form.Optional(form.Checked(httpcmd.CheckURL)).Like("/accounts")).
		Hint("A GET that shows the service's state. Without it, the drills judge by the answers.")
	wait := form.Entry(p.form, "Late replay", &p.wait, form.Optional(form.Span(time.Millisecond)).Like("Never")).
		Hint("A wait longer than the service's window.")
	p.Stage = p.results.under(p.editor)
	p.Inspector = frame.Inspector(frame.Section("Drills", signed.Row, probe.Row, wait.Row, p.editor.copyButton(console)),
		server.bank, server.guard, p.editor.more())
	return p
}

// serviceIntro lists the drills that will be tried.
func serviceIntro() fyne.CanvasObject {
	var titles []fyne.CanvasObject
	for _, each := range drill.Remote() {
		titles = append(titles, widget.NewLabel("•  "+each.Title))
	}
	half := (len(titles) + 1) / 2
	list := container.NewCenter(container.NewHBox(closeRows(2, titles[:half]...), closeRows(2, titles[half:]...)))
	needs := widgets.Aside("A drill is skipped if it lacks what it needs, such as a body, a signature or a wait.")
	needs.Alignment = fyne.TextAlignCenter
	return frame.Intro("The drills send this request for real, and then these copies. A sound service runs it once.",
		"Describe the request above, and press Drill it.", list, needs)
}

func (p *servicePage) start() {
	drills := command.New[httpcmd.Drill]()
	drills.URL, drills.Key, drills.RequestFlags = p.editor.flags()
	drills.Probe, drills.Wait = strings.TrimSpace(p.probe), p.wait
	if !p.signed {
		drills.Key, drills.Keys = "", ""
	}
	p.announce(drills)
	run(p.page, drills, p.show, nil)
}

func (p *servicePage) set(made *httpcmd.Drill) {
	p.signed, p.probe, p.wait = made.Key != "", made.Probe, made.Wait
	p.form.Show()
	if len(made.Request) == 0 {
		p.editor.setFlags(made.URL, made.Key, made.RequestFlags)
	} else if entry, err := httpcmd.Stored(p.desk.Env, &made.Request[0]); err == nil {
		entry.Draft.KeyID = made.Key
		p.editor.set(entry.Draft)
	}
}

// show names each drill in words, where the terminal's table has the name that is typed.
func (p *servicePage) show(report *httpcmd.DrillReport) {
	columns := []view.Column{view.Words("Attack"), view.Words("Result"), view.Words("What happened")}
	v := report.View()
	v.Tables = []view.Table{view.NewTable("", columns, report.WorstFirst(), func(o drill.Outcome) []view.Cell {
		return []view.Cell{view.Text(o.Title), view.Text(string(o.Verdict)), view.Text(httpcmd.Story(o))}
	})}
	p.results.show(v)
}
