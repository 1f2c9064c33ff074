package network

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/ui/widgets"
)

// protectPage shows the result of net rank for the network on show, which is
// without the nodes and links that have been killed and cut.
type protectPage struct {
	all    fyne.CanvasObject
	offer  fyne.CanvasObject // in place of the table, until there is a result
	rank   *widgets.Button
	attack *widgets.Select // every kind, and then each
	table  *widgets.Table

	problem func() string
	shown   *netcmd.RankResult
	losses  plan // those of the result that is shown or on its way
}

func newProtectPage(t *Tab) *protectPage {
	p := &protectPage{table: widgets.NewTable(), problem: t.problem}
	p.rank = widgets.NewButton(t.desk.Status, "Find the nodes to protect", nil,
		"Rank the nodes by what their loss costs, and give each a turn as the attacker.", t.rank)
	p.offer = container.NewCenter(p.rank)
	p.attack = widgets.NewSelect(append([]string{"every attack"}, namesOf(attack.Kinds())...), nil)
	p.attack.Selected, p.attack.PlaceHolder = p.attack.Options[0], p.attack.Options[0] // the second sets the width
	p.attack.OnChanged = func(string) { t.rankAgain() }
	p.table.OnRow = func(row int) {
		if i, ok := t.Graph().Index(p.shown.Nodes[row].ID); ok {
			t.Reveal(i)
		}
	}
	p.all = container.NewBorder(nil, nil, nil, container.NewVBox(p.attack), container.NewStack(p.table, p.offer))
	return p
}

func (p *protectPage) content() fyne.CanvasObject { return p.all }

func (p *protectPage) show(m *model) {
	p.rank.DisableBecause(p.problem())
	setVisible(p.offer, m.protect == nil)
	setVisible(p.table, m.protect != nil)
	if m.protect == p.shown {
		return
	}
	var table view.Table
	if p.shown = m.protect; p.shown != nil && len(p.shown.Nodes) > 0 {
		table = p.shown.View().Tables[0]
	}
	p.table.Set(table)
}

// set chooses the attack of a result, and tells nobody.
func (p *protectPage) set(kind *attack.Kind) {
	if kind == nil {
		preset(p.attack, p.attack.Options[0])
	} else {
		preset(p.attack, kind.String())
	}
}

func (p *protectPage) flags() (flags []string) {
	if p.attack.SelectedIndex() > 0 {
		flags = append(flags, "--attack="+p.attack.Selected)
	}
	for _, d := range p.losses {
		flags = append(flags, d.lossFlag())
	}
	return flags
}

// turned follows the user to another page. The nodes to protect are found at first sight.
func (t *Tab) turned() {
	switch m := t.model; {
	case t.panels.front != t.panels.protect:
		if m.protect != nil {
			m.told = nil // its headline goes with it
		}
	case m.protect != nil:
		t.showProtect(m.protect)
	default:
		t.panels.protect.rank.Press()
	}
	t.refreshLive()
}

// followLosses drops the nodes to protect once the drawing shows other kills or
// cuts than they were found for, as it does when the timeline passes one.
func (t *Tab) followLosses() {
	if p, now := t.panels.protect, t.model.losses(); !slices.Equal(p.losses, now) {
		p.losses = now
		t.rankAgain()
	}
}

// rankAgain drops the nodes to protect, and finds them anew if their page is in sight.
func (t *Tab) rankAgain() {
	m, p := t.model, t.panels.protect
	t.protecting.Abandon()
	if m.protect != nil {
		m.protect, m.told = nil, nil
	}
	t.refreshLive()
	if t.panels.front == p && t.view == watching && t.problem() == "" {
		t.rank()
	}
}

// rank runs net rank with the chosen rules and attack.
func (t *Tab) rank() {
	g := t.model.network
	flags := slices.Concat(t.settings.trialFlags(t.settings.chosenRules()), t.panels.protect.flags(), t.settings.weightFlags())
	t.submit(&t.protecting, "rank", flags, func(o command.Outcome, _ string) {
		if result, ok := o.Result.(*netcmd.RankResult); ok && sameVote(g, t.model.network) {
			t.model.protect = result
			t.turned()
		}
	})
}

// showProtect gives the headline a tick only if no attack by any one node breaks the vote.
func (t *Tab) showProtect(result *netcmd.RankResult) {
	v := result.View()
	v.Failed = v.Verdict != view.Good
	if t.model.protect = result; !t.playing {
		t.model.told = &v
	}
	t.desk.Status(view.Printable(v.Sentence))
	t.panels.turnTo(t.panels.protect)
	t.refresh()
}
