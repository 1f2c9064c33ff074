package requests

import (
	"time"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill/load"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
)

// loadPage measures a server under a stream of freshly signed requests.
type loadPage struct {
	*page
	editor  *editor
	results results
	test    *httpcmd.Load // but for its request, which is the editor's
}

func newLoadPage(d *desk.Desk, server *serverPanel, console *editor) *loadPage {
	p := &loadPage{test: command.New[httpcmd.Load](), results: newResults(frame.Intro(
		"Each connection signs this request afresh, sends it, and waits for the answer before it sends the next. "+
			"You get the answers a second, how long they took, and their statuses.",
		"Set the connections and the duration, and press Start."))}
	p.page = newPage(d, "Load test", "Press Start to see how many signed requests a server answers, and how fast.",
		newButton(d, "Start", "Send the request over and over. Beyond this machine you are asked first.", p.start))
	p.server, p.editor = server, newEditor(p.page, loadDraft.recall(d.Prefs, getDraft("/ping")))

	connections := form.Slider(p.form, "Connections", &p.test.Connections, form.Whole(1, load.MaxConnections),
		1, 2, 4, 8, 16, 32, 64, 128, 256).Remembered()
	duration := form.Slider(p.form, "Duration", &p.test.Duration, form.Span(time.Millisecond),
		seconds(1, 2, 5, 10, 30, 60)...).Remembered()
	duration.Check(func() error { return load.Plan{Connections: 1, Duration: p.test.Duration}.Check() })
	p.Stage = p.results.under(p.editor)
	fromConsole := consoleButton(d, func() { p.editor.set(console.draft()) })
	p.Inspector = frame.Inspector(frame.Section("Load", connections.Row, duration.Row, fromConsole),
		server.bank, server.guard, p.editor.more())
	return p
}

func (p *loadPage) start() {
	loadDraft.remember(p.desk.Prefs, p.editor.draft())
	test := *p.test
	test.URL, test.Key, test.RequestFlags = p.editor.flags()
	if p.server.scheme != demo.Standard {
		test.Scheme = p.server.scheme
	}
	p.announce(&test)
	run(p.page, &test, func(report *httpcmd.LoadReport) { p.results.show(report.View()) }, nil)
}

func (p *loadPage) set(made *httpcmd.Load) {
	p.test.Connections, p.test.Duration = made.Connections, made.Duration
	p.form.Show()
	p.editor.setFlags(made.URL, made.Key, made.RequestFlags)
}
