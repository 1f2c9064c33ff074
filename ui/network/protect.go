package network

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// protectPage lists the nodes to protect with net rank. It ranks the network on the stage,
// which is without the nodes and links that have been killed and cut so far.
type protectPage struct {
	frame.Page
	tab     *Tab
	form    *form.Form
	rank    *netcmd.Rank // only the attack and the nodes to try
	table   *widgets.Table
	running desk.Latest

	asked  bool // there is a result, or one on its way
	losses plan // that it is without
}

func newProtectPage(t *Tab) *protectPage {
	p := &protectPage{tab: t, form: form.New(nil, ""), rank: command.New[netcmd.Rank](), table: widgets.NewTable()}
	kind := attackChoice(p.form, "Try", &p.rank.Attack, "every attack").Hint("Each node takes a turn as the attacker.")
	count := form.Optional(form.Whole(1, topology.MaxNodes).Like("as time allows"))
	nodes := form.Entry(p.form, "Nodes to try", &p.rank.Try, count)
	p.Page = frame.Page{
		Name:     "Protect",
		Primary:  runButton(t.desk, "Rank the nodes by what their loss costs, and try each as the attacker", p.run),
		Headline: frame.NewHeadline(t.desk, ""),
		Stage:    t.stage.content, Drawer: frame.NewDrawer(frame.Panel{Name: "Nodes to protect", Content: p.table}),
		Inspector: frame.Inspector(
			t.node.content, frame.Section("Attacks", t.settings.rules.Row, kind.Row),
			t.settings.scoring, t.settings.more(nodes.Row)),
		OnFront: p.onFront,
	}
	p.Drawer.Open("")
	p.form.OnSubmit = p.Primary.Press
	p.form.OnChanged = func() {
		p.reset()
		p.refresh()
		if t.desk.Window.Canvas().Focused() != fyne.Focusable(nodes.Entry) { // a number may be half typed
			p.Primary.Press()
		}
	}
	return p
}

// onFront answers at first sight, and again once the stage shows other kills or cuts.
func (p *protectPage) onFront() {
	p.tab.turned()
	if !p.asked || !slices.Equal(p.losses, p.tab.model.losses()) {
		p.reset()
		p.Primary.Press()
	}
}

func (p *protectPage) run() {
	t := p.tab
	p.asked, p.losses = true, t.model.losses()
	t.withSource(&p.running, func(source netcmd.Source) {
		rank := &netcmd.Rank{Source: source, Trials: t.settings.trials, Attack: p.rank.Attack, Try: p.rank.Try}
		losses := p.losses.disturbances()
		for _, k := range losses.Kill {
			rank.Kill = append(rank.Kill, k.Node)
		}
		for _, c := range losses.Cut {
			rank.Cut = append(rank.Cut, c.Link)
		}
		desk.Run(t.desk, &p.running, rank, func(done desk.Done[*netcmd.RankResult]) {
			if done.Err == nil {
				p.show(done.Outcome, done.Value)
			}
		})
	})
}

// set fills in the form for a result from elsewhere, and runs nothing.
func (p *protectPage) set(rank *netcmd.Rank) {
	p.rank.Attack, p.rank.Try = rank.Attack, rank.Try
	p.form.Show()
	p.asked, p.losses = true, p.tab.model.losses()
}

func (p *protectPage) show(o command.Outcome, result *netcmd.RankResult) {
	e := p.tab.Editor
	p.Headline.Show(o)
	if len(result.Nodes) == 0 {
		return
	}
	p.table.OnRow = func(row int) {
		if i, ok := e.Graph().Index(result.Nodes[row].ID); ok {
			e.Reveal(i)
		}
	}
	p.table.Set(p.Headline.Shown().Tables[0])
}

func (p *protectPage) reset() {
	p.running.Abandon()
	p.asked = false
	p.Headline.Prompt("Press Run to find the nodes that the network depends on.")
	p.table.Set(view.Table{})
}

func (p *protectPage) refresh() { p.Primary.DisableBecause(cmp.Or(p.tab.problem(), p.form.Problem())) }
