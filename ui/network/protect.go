package network

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// protectPage answers two questions: what the network depends on, with net rank, and which links
// to add, with net harden. The stage draws both, and the headline has the one that the user last turned to.
// The ranking is without the nodes and links that the plan kills and cuts.
type protectPage struct {
	frame.Page
	tab             *Tab
	form            *form.Form
	rank            *netcmd.Rank // only the attack and the nodes to try
	links           *linksPanel
	table, critical *widgets.Table

	ranking, hardening desk.Latest
	asked              bool // there is a ranking, or one on its way
	losses             plan // that it is without
	ranked             command.Outcome
	onLinks            bool // the headline is on the links to add
}

// The names of two of the drawer's panels.
const nodesTable, linksTable = "Nodes to protect", "Links to add"

// What the headline says without a ranking.
const (
	beforeRanking = "Press Run to find the nodes that the network depends on."
	whileRanking  = "Trying each node as the attacker… Meanwhile, click a node to see what its loss strands."
)

func newProtectPage(t *Tab) *protectPage {
	p := &protectPage{
		tab: t, form: form.New(nil, ""), rank: command.New[netcmd.Rank](), links: newLinksPanel(t),
		table: widgets.NewTable(), critical: widgets.NewTable(),
	}
	kind := attackChoice(p.form, "Try", &p.rank.Attack, "every attack").Hint("Each node takes a turn as the attacker.")
	count := form.Optional(form.Whole(1, topology.MaxNodes).Like("as time allows"))
	nodes := form.Entry(p.form, "Nodes to try", &p.rank.Try, count)
	p.Page = frame.Page{
		Name:     "Protect",
		Primary:  runButton(t.desk, "Rank the nodes by what their loss costs, and try each as the attacker", p.run),
		Headline: frame.NewHeadline(t.desk, ""),
		Stage:    t.stage.content,
		Drawer: frame.NewDrawer(
			frame.Panel{Name: nodesTable, Content: p.table, OnShown: p.turnToRanking},
			frame.Panel{Name: "Critical links", Content: p.critical, OnShown: p.turnToRanking},
			frame.Panel{Name: linksTable, Content: p.links.table, OnShown: p.turnToLinks}),
		Inspector: frame.Inspector(
			p.links.content, t.node.content, frame.Section("Attacks", t.settings.rules.Row, kind.Row),
			t.settings.scoring, t.settings.more(nodes.Row)),
		OnFront: p.onFront,
	}
	p.form.OnSubmit = p.Primary.Press
	p.form.OnChanged = func() {
		p.resetRanking()
		p.refresh()
		if !typingIn(t.desk, nodes) {
			p.Primary.Press()
		}
	}
	p.links.form.OnSubmit = func() { p.harden(desk.Run) }
	p.links.form.OnChanged = func() {
		p.links.added = nil
		p.links.reset()
		p.refresh()
		if typingIn(t.desk, p.links.most) || typingIn(t.desk, p.links.longest) {
			p.harden(desk.RunAside)
		} else {
			p.harden(desk.Run)
		}
	}
	return p
}

// onFront answers at first sight, and again once there are other kills or cuts.
func (p *protectPage) onFront() {
	p.tab.turned()
	if p.asked && !slices.Equal(p.losses, p.tab.model.losses()) {
		p.resetRanking()
	}
	if p.Drawer.Showing(linksTable) {
		p.turnToLinks()
	} else if !p.asked && !p.onLinks {
		p.Primary.Press()
	}
}

func (p *protectPage) run() {
	t := p.tab
	p.links.retry()
	p.asked, p.losses, p.ranked = true, t.model.losses(), command.Outcome{}
	p.leaveLinks()
	t.withSource(&p.ranking, func(source netcmd.Source) {
		rank := &netcmd.Rank{Source: source, Trials: t.settings.trials, Attack: p.rank.Attack, Try: p.rank.Try}
		losses := p.losses.disturbances()
		for _, k := range losses.Kill {
			rank.Kill = append(rank.Kill, k.Node)
		}
		for _, c := range losses.Cut {
			rank.Cut = append(rank.Cut, c.Link)
		}
		desk.Run(t.desk, &p.ranking, rank, func(done desk.Done[*netcmd.RankResult]) {
			switch {
			case done.Err == nil && t.fileChanged(source.File, done.Value.Graph):
				t.Show(done.Outcome)
			case done.Err == nil:
				p.show(done.Outcome, done.Value)
			case p.onLinks:
				p.asked = false
			default:
				p.resetRanking()
			}
		})
	})
}

// set fills in the form for a ranking from elsewhere, and runs nothing.
func (p *protectPage) set(rank *netcmd.Rank) {
	p.rank.Attack, p.rank.Try = rank.Attack, rank.Try
	p.form.Show()
	p.asked, p.losses = true, p.tab.model.losses()
}

func (p *protectPage) show(o command.Outcome, result *netcmd.RankResult) {
	t, e := p.tab, p.tab.Editor
	p.ranked = o
	if !p.onLinks {
		p.Headline.Show(o)
	}
	if len(result.Nodes) == 0 {
		return
	}
	p.table.OnRow = func(row int) {
		if i, ok := e.Graph().Index(result.Nodes[row].ID); ok {
			e.Reveal(i)
		}
	}
	p.critical.OnRow = func(row int) { e.RevealLink(result.Links[row].Source, result.Links[row].Target) }
	p.table.Set(result.NodeTable())
	p.critical.Set(result.LinkTable())
	t.model.firstToProtect = result.Nodes[0].ID
	t.model.paint()
	t.stage.refresh()
}

func (p *protectPage) turnToRanking() {
	switch {
	case !p.asked:
		p.Primary.Press()
	case p.onLinks:
		p.leaveLinks()
	}
}

// leaveLinks gives the headline back to the ranking.
func (p *protectPage) leaveLinks() {
	p.hardening.Abandon()
	p.onLinks = false
	p.Headline.Prompt(cmp.Or(view.When(p.asked, whileRanking), beforeRanking))
	p.Headline.Show(p.ranked)
}

// moved follows an edit that may have changed the lengths of links, and leaves a ranking true.
func (p *protectPage) moved() {
	if p.onLinks && p.links.justAdded() == nil {
		p.leaveLinks()
	}
}

func (p *protectPage) turnToLinks() {
	if !p.onLinks {
		p.harden(desk.Run)
	}
}

// hardenRunner is desk.Run or desk.RunAside.
type hardenRunner func(*desk.Desk, *desk.Latest, action.Of[*netcmd.HardenResult], func(desk.Done[*netcmd.HardenResult]))

// harden gives the headline to the links to add.
// The stage has them already; this makes them a result to report or copy.
func (p *protectPage) harden(run hardenRunner) {
	t := p.tab
	p.onLinks = true
	if added := p.links.justAdded(); added != nil {
		p.tellAdded(added)
		return
	}
	if problem := cmp.Or(t.problem(), p.links.form.Problem()); problem != "" {
		p.hardening.Abandon()
		p.Headline.Prompt(problem)
		return
	}
	t.withSource(&p.hardening, func(source netcmd.Source) {
		run(t.desk, &p.hardening, p.links.harden(source), func(done desk.Done[*netcmd.HardenResult]) {
			switch {
			case done.Err != nil:
			case t.fileChanged(source.File, done.Value.Graph):
				t.Show(done.Outcome)
			default:
				p.showLinks(done.Outcome)
			}
		})
	})
}

func (p *protectPage) showLinks(o command.Outcome) {
	p.onLinks = true
	p.Headline.Show(o)
	p.Headline.Tell(p.besideLosses(p.Headline.Shown()))
}

// besideLosses qualifies what is said of a plan, which is for the whole network, if the stage shows less.
func (p *protectPage) besideLosses(v view.View) view.View {
	if len(p.tab.model.losses()) > 0 {
		v.Verdict, v.Sentence = max(v.Verdict, view.Open), v.Sentence+" "+withoutLosses
	}
	return v
}

// tellAdded says what the links have done. It is no result, since the network that had one is gone.
func (p *protectPage) tellAdded(r *netcmd.HardenResult) {
	v := view.View{
		Verdict: view.Good, Basis: []string{"Ctrl+Z undoes it", "Run tries the attackers again"},
		Sentence: "Added " + view.Count(len(r.Links), "link") + ": no single node's loss splits the network now.",
	}
	if !r.Plan.After.Sound() {
		v.Verdict = view.Open
		v.Sentence = "Added " + view.Count(len(r.Links), "link") + ", and " + r.Left() + "."
	}
	p.Headline.Prompt("")
	p.Headline.Tell(p.besideLosses(v))
}

func (p *protectPage) resetRanking() {
	p.ranking.Abandon()
	p.asked, p.ranked = false, command.Outcome{}
	p.leaveLinks()
	p.table.Set(view.Table{})
	p.critical.Set(view.Table{})
	if m := p.tab.model; m != nil { // there is none until the first network is open
		m.firstToProtect = ""
	}
}

func (p *protectPage) reset() {
	p.resetRanking()
	p.links.reset()
	if added := p.links.justAdded(); added != nil {
		p.tellAdded(added)
	}
}

func (p *protectPage) refresh() {
	p.Primary.DisableBecause(cmp.Or(p.tab.problem(), p.form.Problem()))
	p.links.refresh()
}
