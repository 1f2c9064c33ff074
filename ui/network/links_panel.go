package network

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/harden"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// linksPanel is the Protect page's section on the links to add. It keeps the model's weakness
// up to date while the page is in front, shows the figures before and after, and adds the links.
type linksPanel struct {
	tab     *Tab
	content fyne.CanvasObject
	form    *form.Form
	options *netcmd.Harden // with no source
	table   *widgets.Table

	aim, most, longest *form.Field
	unplaced, cost     *widget.Label
	changes            *fyne.Container
	add, compare       *widgets.Button

	finding desk.Latest
	sought  query     // what the weakness is of, or is being found for
	stale   bool      // it is being found
	shown   *weakness // in the figures and the table
	added   *netcmd.HardenResult
}

const withoutLosses = "That leaves out the kills and cuts."

// query is all that a weakness depends on.
type query struct {
	network *topology.Graph
	losses  plan
	harden  netcmd.Harden
}

func (q query) same(r query) bool {
	return q.network == r.network && slices.Equal(q.losses, r.losses) &&
		q.harden.By == r.harden.By && q.harden.Links == r.harden.Links && q.harden.MaxLength == r.harden.MaxLength
}

func newLinksPanel(t *Tab) *linksPanel {
	f := form.New(nil, "")
	p := &linksPanel{
		tab: t, form: f, options: command.New[netcmd.Harden](), table: widgets.NewTable(), cost: widgets.Aside(""),
		changes: container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding())),
	}
	p.unplaced = widgets.Aside("For short links, join positions under More.")
	aims := map[harden.Goal]string{harden.ByCount: "Fewest links", harden.ByLength: "Least length"}
	p.aim = form.Choice(f, "Aim for", &p.options.By, []harden.Goal{harden.ByCount, harden.ByLength},
		func(by harden.Goal) string { return aims[by] })
	count := form.Whole(1, topology.MaxLinks).Like("as needed")
	p.most = form.Entry(f, "Most links", &p.options.Links, form.Optional(count))
	length := form.Length(topology.Plane).Like("any")
	length.Parse = func(text string) (topology.Length, error) {
		return form.Length(t.model.network.Surface()).Parse(text)
	}
	p.longest = form.Entry(f, "Longest link", &p.options.MaxLength, form.Optional(length))
	p.add = widgets.NewButton(t.desk.Status, "", nil, "", p.addOrUndo)
	p.compare = widgets.NewButton(t.desk.Status, "Compare", nil, "Hold the election without the links and with them",
		func() { t.compare.turnTo(beforeAndAfter) })
	p.content = frame.Section("Links to add", p.aim.Row, p.most.Row, p.longest.Row, p.unplaced, p.changes, p.cost,
		container.NewGridWithRows(1, p.add, p.compare))
	p.table.OnRow = func(row int) {
		link := p.shown.links.Plan.Links[row]
		t.Editor.Reveal(link.A)
		t.Editor.Select(link.A, link.B)
	}
	return p
}

// harden returns the action that the form describes, less what the network has no use for.
func (p *linksPanel) harden(source netcmd.Source) *netcmd.Harden {
	c := *p.options
	c.Source = source
	if g := p.tab.model.network; g.Placed() == 0 {
		c.By, c.MaxLength = harden.ByCount, topology.Length{}
	}
	return &c
}

// set fills in the form for a result from elsewhere.
func (p *linksPanel) set(c *netcmd.Harden) {
	p.options.By, p.options.Links, p.options.MaxLength = c.By, c.Links, c.MaxLength
	p.form.Show()
}

// justAdded returns the links that were last added, for as long as the network is as they left it.
func (p *linksPanel) justAdded() *netcmd.HardenResult {
	if p.added != nil && sameVote(p.added.Plan.Hardened, p.tab.model.network) {
		return p.added
	}
	return nil
}

func (p *linksPanel) addOrUndo() {
	if p.shown.added {
		p.tab.Editor.RemoveLinks(p.added.Plan.Links)
		return
	}
	p.added = p.shown.links
	p.tab.Editor.AddLinks(p.added.Plan.Links)
}

// reset gives up the search, which the next refresh begins again.
func (p *linksPanel) reset() {
	p.finding.Abandon()
	p.sought = query{}
}

// retry begins the search again if it came to nothing.
func (p *linksPanel) retry() {
	if p.shown != nil && p.shown.refusal != nil {
		p.reset()
		p.refresh()
	}
}

func (p *linksPanel) refresh() {
	m := p.tab.model
	if !m.protecting {
		return
	}
	placed := m.network.Placed() > 0
	widgets.SetVisible(p.aim.Row, placed)
	widgets.SetVisible(p.longest.Row, placed)
	widgets.SetVisible(p.unplaced, !placed)
	if q := (query{m.network, m.losses(), *p.harden(netcmd.Source{})}); !q.same(p.sought) {
		p.form.Recheck() // a length in metres suits only some networks
		p.find(q)
	}
	if m.weakness != p.shown || p.shown == nil {
		p.show(m.weakness)
	}
	p.refreshButtons()
}

func (p *linksPanel) find(q query) {
	t, wanted, added := p.tab, p.finding.Begin(), p.justAdded()
	p.sought, p.stale = q, true
	var found *weakness
	p.finding.Job = t.desk.Work("Choosing the links", func(ctx context.Context, _ *action.Env) error {
		found = findWeakness(ctx, q.network, q.losses, q.harden, added)
		return nil // an edit often outdates the search, which is no news for the status line
	}, func(error) {
		if wanted() && t.model.network == q.network {
			t.model.weakness, p.stale = found, false
			t.model.paint()
			t.refresh()
		}
	})
}

func (p *linksPanel) show(w *weakness) {
	p.shown, p.changes.Objects = w, nil
	var table view.Table
	caveat := view.When(len(p.tab.model.losses()) > 0, " "+withoutLosses)
	switch {
	case w == nil:
		say(p.cost, "")
	case errors.Is(w.refusal, context.Canceled):
		say(p.cost, "Stopped. Press Run to choose the links.")
	case w.refusal != nil:
		say(p.cost, "No plan: "+view.Explain(w.refusal, view.Window)+".")
	case len(w.links.Links) == 0:
		say(p.cost, w.links.View().Sentence+caveat)
	default:
		table = w.links.LinkTable()
		state := "Dashed: "
		if w.added {
			state = "Added: "
		}
		say(p.cost, state+w.links.Cost()+caveat)
		p.changes.Add(changeRow("", "Before", "After", widgets.Aside))
		for _, c := range w.links.Changes()[1:] { // the cost counts the links
			p.changes.Add(changeRow(c.Name, view.Figure(c.Before), view.Figure(c.After), widgets.Heading))
		}
		p.changes.Add(widgets.Aside("Exposure sums what each node's loss strands."))
	}
	p.table.Set(table)
	p.content.Refresh()
}

func changeRow(name, before, after string, label func(string) *widget.Label) fyne.CanvasObject {
	const width = 5
	figure := func(text string) *widget.Label {
		l := label(text)
		l.Alignment, l.Wrapping = fyne.TextAlignTrailing, fyne.TextWrapOff
		return l
	}
	return widgets.Columns([]float32{0, width, width}, widget.NewLabel(name), figure(before), figure(after))
}

func (p *linksPanel) refreshButtons() {
	text, hint, whyNot := "Add links", "Add the dashed links to the network. One Undo takes them back", p.form.Problem()
	switch w := p.shown; {
	case w == nil || p.stale:
		whyNot = "The links are still being chosen."
	case w.links == nil || len(w.links.Links) == 0:
		whyNot = "There is no link to add."
	case w.added:
		text, hint = "Take out", "Take the added links out again"
	default:
		text = "Add " + view.Count(len(w.links.Links), "link")
	}
	p.add.Hint = hint
	if p.add.Text != text {
		p.add.SetText(text)
	}
	p.add.DisableBecause(whyNot)
	p.compare.DisableBecause(whyNot)
}
