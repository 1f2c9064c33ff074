package requests

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

const serviceHint = "Describe a request above, or choose some from the history, and press Drill it."

// servicePage drills the user's own service. It opens on the demo bank, so
// that there is something to try first.
type servicePage struct {
	*page
	editor          *editor
	stored          *storedRequests
	typed           fyne.CanvasObject // the editor, which the stored requests take the place of
	unfold          *widgets.Button
	top             *fyne.Container
	findings, every *outcomeList

	scheme, lastScheme demo.Scheme
	signed             bool
	probe, probeField  string
	probeWait, wait    time.Duration
}

func newServicePage(d *desk.Desk, server *serverPanel, console *editor) *servicePage {
	p := &servicePage{signed: true}
	p.page = newPage(d, "Your service",
		"Describe a request that your service accepts, to learn whether a copy runs too.",
		newButton(d, "Drill it", "Send the request and copies of it, for real. You are asked first.", p.start))
	p.server, p.editor = server, newEditor(p.page, transferDraft())
	p.stored = newStoredRequests(d, p.arrange)
	p.findings, p.every = newOutcomeList(p.replay), newOutcomeList(p.replay)

	player := newStageView(d, serviceHint)
	player.closed = true
	p.play(player)
	p.unfold = newButton(d, "", "Show or hide the request's body and headers.", func() {
		p.setFolded(!p.editor.fields.parts.Hidden)
	})
	p.typed = container.NewBorder(nil, nil, nil, container.NewVBox(p.unfold), p.editor.fields.content)
	p.top = container.NewStack(p.typed, p.stored.content)
	p.Stage = widgets.Flush(margin(p.top), player.drawing, nil)
	p.Drawer, p.Inspector = frame.NewDrawer(), p.inspector(console)
	p.setFolded(false)
	p.arrange()
	return p
}

func (p *servicePage) inspector(console *editor) fyne.CanvasObject {
	scheme := form.ChoiceOf(p.form, "Scheme", &p.scheme, p.schemes, serviceSchemeName)
	signed := form.Switch(p.form, "Sign the requests", &p.signed)
	probe := form.Entry(p.form, "Probe", &p.probe, form.Optional(form.Checked(httpcmd.CheckURL)).Like("/accounts")).
		Hint("A GET that shows the service's state.")
	field := form.Entry(p.form, "Field", &p.probeField, form.Text().Like("All of its answer"))
	probeWait := form.Entry(p.form, "Wait", &p.probeWait, form.Optional(form.Span(time.Millisecond)).Like("None")).
		Hint("Until the state has changed.")
	wait := form.Entry(p.form, "Late replay", &p.wait, form.Optional(form.Span(time.Millisecond)).Like("Backdated")).
		Hint("Really wait this long, and send a copy.")
	p.form.OnChanged = p.edited
	fromConsole := consoleButton(p.desk, func() {
		p.stored.set(nil)
		p.editor.set(console.draft())
	})
	return frame.Inspector(
		frame.Section("Requests", p.stored.choose, fromConsole),
		frame.Section("Signature", scheme.Row, signed.Row, p.editor.keys.field.Row, p.editor.keys.create),
		frame.Section("What shows that it ran", probe.Row, field.Row, probeWait.Row),
		frame.NewMore(wait.Row, p.editor.trust.Row, p.server.bank).Content)
}

func (p *servicePage) schemes() []demo.Scheme {
	builtin := slices.DeleteFunc(demo.Schemes(), func(s demo.Scheme) bool { return s == demo.Off })
	return append(including(&p.lastScheme, append([]demo.Scheme{""}, builtin...)...)(), chooseScheme)
}

func serviceSchemeName(scheme demo.Scheme) string {
	if scheme == "" {
		return "By its headers"
	}
	return schemeName(scheme)
}

func (p *servicePage) edited() {
	if p.scheme == chooseScheme {
		p.useScheme(p.lastScheme) // the dialog may be cancelled
		p.desk.ChooseFile([]string{".toml"}, func(path string) { p.useScheme(demo.Scheme(path)) })
	}
	p.lastScheme = p.scheme
	p.editor.changed()
}

func (p *servicePage) useScheme(scheme demo.Scheme) {
	p.scheme, p.lastScheme = scheme, scheme
	p.form.Field("Scheme").Show()
}

// arrange shows the stored requests if there are any, and otherwise the editor.
func (p *servicePage) arrange() {
	widgets.SetVisible(p.typed, len(p.stored.numbers) == 0)
	p.Stage.Refresh()
	p.editor.changed()
}

// setFolded hides the body and the headers, which leaves more room for the story.
func (p *servicePage) setFolded(folded bool) {
	p.editor.fields.parts.Hidden = folded
	p.unfold.SetIcon(map[bool]fyne.Resource{true: theme.MenuDropDownIcon(), false: theme.MenuDropUpIcon()}[folded])
	p.Stage.Refresh()
}

func (p *servicePage) start() {
	drills := command.New[httpcmd.Drill]()
	drills.URL, drills.Key, drills.RequestFlags = p.editor.flags()
	if drills.Request = p.stored.numbers; len(drills.Request) > 0 {
		drills.URL, drills.RequestFlags = "", httpcmd.RequestFlags{Keys: drills.Keys, CACert: drills.CACert}
	}
	drills.Scheme, drills.Wait = p.scheme, p.wait
	drills.Probe, drills.ProbeField = strings.TrimSpace(p.probe), strings.TrimSpace(p.probeField)
	drills.ProbeWait = p.probeWait
	if !p.signed {
		drills.Key, drills.Keys = "", ""
	}
	p.announce(drills)
	p.player.clear("The drills are under way.")
	p.Drawer.SetPanels()
	run(p.page, drills, p.show, func() { p.player.clear(serviceHint) })
}

func (p *servicePage) set(made *httpcmd.Drill) {
	p.scheme, p.lastScheme, p.signed, p.wait = made.Scheme, made.Scheme, made.Key != "", made.Wait
	p.probe, p.probeField, p.probeWait = made.Probe, made.ProbeField, made.ProbeWait
	p.form.Show()
	if p.stored.set(made.Request); len(made.Request) == 0 {
		p.editor.setFlags(made.URL, made.Key, made.RequestFlags)
	} else {
		p.editor.keys.choose(made.Keys, made.Key)
	}
}

// show opens the drawer on the findings or, if there are none, on every drill, and plays the first.
func (p *servicePage) show(report *httpcmd.DrillReport) {
	outcomes := report.WorstFirst()
	var panels []frame.Panel
	for _, list := range []struct {
		name string
		*outcomeList
		outcomes []drill.Outcome
	}{{"Findings", p.findings, outcomes[:len(report.Findings)]}, {"Every drill", p.every, outcomes}} {
		if list.set(report, list.outcomes); len(list.outcomes) > 0 {
			panels = append(panels, frame.Panel{Name: list.name, Content: list.content, OnShown: list.playChosen})
		}
	}
	tables := []view.Table{report.UntriedTable()}
	if len(report.Endpoints) > 1 {
		tables = append(tables, report.EndpointTable())
	}
	for _, table := range tables {
		name := table.Title
		table.Title = ""
		panels = append(panels, frame.Panel{Name: name, Content: newResultTable(table)})
	}
	p.setFolded(true)
	p.Drawer.SetPanels(panels...)
	p.Drawer.Open(panels[0].Name)
}

func (p *servicePage) replay(o drill.Outcome) {
	if len(o.Story.Events) == 0 {
		p.player.clear("Nothing was sent for this drill.")
	} else {
		p.player.play(o.Story)
	}
}
