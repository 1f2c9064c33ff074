package network

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/widgets"
)

// protectPage shows the result of net rank.
type protectPage struct {
	all   fyne.CanvasObject
	offer fyne.CanvasObject // in place of the table, until there is a result
	rank  *widgets.Button
	table *widgets.Table

	problem func() string
	shown   *netcmd.RankResult
}

func newProtectPage(t *Tab) *protectPage {
	p := &protectPage{table: widgets.NewTable(), problem: t.problem}
	p.rank = widgets.NewButton(t.desk.Status, lang.L("Find the nodes to protect"), nil,
		lang.L("Rank the nodes by what their loss costs, and give each a turn as the attacker."), t.rank)
	p.offer = container.NewCenter(p.rank)
	p.table.OnRow = func(row int) {
		if i, ok := t.Graph().Index(p.shown.Nodes[row].ID); ok {
			t.Reveal(i)
		}
	}
	p.all = container.NewStack(p.table, p.offer)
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
	var table action.Table
	if p.shown = m.protect; p.shown != nil && len(p.shown.Nodes) > 0 {
		table = p.shown.View().Tables[0]
		table.Columns[len(table.Columns)-1].Name += fmt.Sprintf(" (%s)", p.shown.Attack)
	}
	p.table.Set(table)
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

// attackChosen follows a new choice of attack, which the nodes to protect depend on.
func (t *Tab) attackChosen() {
	t.protecting.Abandon()
	t.model.protect, t.model.told = nil, nil
	t.refresh()
	t.turned()
}

// rank runs net rank with the chosen rules and attack.
func (t *Tab) rank() {
	g := t.model.network
	flags := append(t.settings.trialFlags(t.settings.chosenRules()), "--attack="+t.settings.attack.kind().String())
	t.submit(&t.protecting, "rank", append(flags, t.settings.weightFlags()...), func(o command.Outcome, _ string) {
		if result, ok := o.Result.(*netcmd.RankResult); ok && sameVote(g, t.model.network) {
			t.model.protect = result
			t.turned()
		}
	})
}

func (t *Tab) showProtect(result *netcmd.RankResult) {
	view := result.View()
	if t.model.protect = result; !t.playing {
		t.model.told = &view
	}
	t.desk.Status(action.Printable(view.Sentence))
	t.panels.turnTo(t.panels.protect)
	t.refresh()
}
