package network

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// planPanel is the inspector's list of disturbances, and the buttons that add one by a click on the stage.
type planPanel struct {
	tab     *Tab
	content *fyne.Container
	list    *fyne.Container
	buttons map[harm]*widgets.Button
	attack  *form.Field

	kind      attack.Kind // of the next capture
	armed     harm        // what the next click on the canvas does
	armedFrom *frame.Page // the page to go back to after that click
	listed    plan
	rules     election.Rules // that the list was worded for
}

func newPlanPanel(t *Tab) *planPanel {
	p := &planPanel{tab: t, list: container.NewVBox(), kind: attack.Phantom}
	button := func(with harm, name, hint string) *widgets.Button {
		return widgets.NewButton(t.desk.Status, name, nil, hint, func() { p.arm(with) })
	}
	p.buttons = map[harm]*widgets.Button{
		capture: button(capture, "Capture", "Click a node to make it an attacker, at the present tick."),
		kill:    button(kill, "Kill", "Click a node to take it out at the present tick, which starts a new election."),
		cut:     button(cut, "Cut", "Click a link to take it out at the present tick, which starts a new election."),
	}
	f := form.New(t.desk.Prefs, "network")
	p.attack = form.Choice(f, "Attack", &p.kind, attack.Kinds(), attack.Kind.String).Remembered()
	f.OnChanged = t.refresh
	p.content = container.NewVBox(
		p.attack.Row, p.list, container.NewGridWithRows(1, p.buttons[capture], p.buttons[kill], p.buttons[cut]))
	return p
}

// arm makes the next click on the canvas do a harm, or takes that back. The election waits, so that the user can aim.
func (p *planPanel) arm(with harm) {
	t := p.tab
	if p.armed == with {
		with = noHarm
	}
	p.armedFrom = t.Front()
	t.TurnTo(&t.elect.Page)
	p.armed = with
	t.refresh()
	t.stage.canvas.Focus() // for the keys that aim, and for Escape
}

// tapped does the armed harm to what was clicked, at the present tick.
func (p *planPanel) tapped(at widgets.Spot) {
	m := p.tab.model
	d := disturbance{harm: p.armed, kind: p.kind, at: m.now()}
	id := func(i int32) string { return m.network.Node(i).ID }
	switch {
	case d.harm == cut && at.Link != draw.None:
		link := m.scene.Links[at.Link]
		d.node, d.other = id(link.From), id(link.To)
	case d.harm != cut && at.Node != draw.None:
		d.node = id(int32(at.Node))
	default:
		p.tab.desk.Status("That was a miss. Click again, or press the button once more to leave the network alone.")
		return
	}
	if i := slices.IndexFunc(m.plan, d.repeats); i >= 0 {
		d.at = min(d.at, m.plan[i].at) // what is dead cannot die later
	}
	p.armed = noHarm
	p.replan(m.plan.with(d), p.armedFrom)
}

// replan changes the disturbances, and has a page answer for the new ones. An election on show is
// held again, and goes on from the tick that it had reached: a run repeats exactly, so the two are
// the same until they are disturbed differently.
func (p *planPanel) replan(changed plan, page *frame.Page) {
	t, m := p.tab, p.tab.model
	m.plan = changed
	t.stage.hovered(draw.None)
	if page == &t.elect.Page && m.playback != nil && t.problem() == "" {
		t.dropResults()
		m.paint()
		t.refresh()
		t.elect.run(m.now())
		return
	}
	t.settingsChanged()
	if page == t.Front() {
		page.OnFront()
	}
	t.TurnTo(page)
}

func (p *planPanel) refresh() {
	rules := p.tab.model.settings.Rules
	p.attack.Hint(aboutAttack(p.kind, rules))
	for with, b := range p.buttons {
		b.Importance = widget.MediumImportance
		if with == p.armed {
			b.Importance = widget.DangerImportance
		}
		b.DisableBecause(p.tab.problem())
		b.Refresh()
	}
	if now := p.tab.model.plan; !slices.Equal(p.listed, now) || p.rules != rules {
		p.listed, p.rules, p.list.Objects = now, rules, nil
		// Once there is an attacker its own row takes over, and the next one starts with the same attack.
		p.attack.Row.Hidden = slices.ContainsFunc(now, func(d disturbance) bool { return d.harm == capture })
		p.list.Hidden = len(now) == 0
		for _, d := range now {
			p.list.Objects = append(p.list.Objects, p.row(d))
		}
		p.content.Refresh() // gives the new rows their width
		p.content.Refresh() // and then the height of their wrapped lines
	}
}

// row shows a disturbance, with a button that removes it and, for a capture, a choice of its attack.
func (p *planPanel) row(d disturbance) fyne.CanvasObject {
	const buttonWidth = 2.4
	t := p.tab
	remove := widgets.NewButton(t.desk.Status, "", theme.CancelIcon(), "Remove this disturbance.", func() {
		p.replan(p.listed.without(d), t.Front())
	})
	remove.Importance = widget.LowImportance
	if d.harm != capture {
		what := &widget.Label{Text: describeLoss(t.model, d), Truncation: fyne.TextTruncateEllipsis}
		return widgets.Columns([]float32{0, buttonWidth}, what, remove)
	}
	node, _, _ := d.find(t.model.network)
	f := form.New(nil, "")
	kind := form.Choice(f, "Attack by "+t.model.shortName(node, underBar), &d.kind, attack.Kinds(), attack.Kind.String)
	f.OnChanged = func() {
		p.kind = d.kind
		p.attack.Show()
		p.replan(p.listed.with(d), t.Front())
	}
	about := sentences(view.When(d.at > 0, "From tick "+view.Figure(d.at)+"."), aboutAttack(d.kind, p.rules))
	summary := widgets.Columns([]float32{0, buttonWidth}, widgets.Aside(about), remove)
	return container.New(layout.NewCustomPaddedVBoxLayout(0), kind.Row, summary)
}

func aboutAttack(kind attack.Kind, rules election.Rules) string {
	idle := kind.OnHandOver() && rules != election.Hardened
	return sentences(kind.Summary(), view.When(idle, "Only the hardened rules have a hand-over."))
}

func describeLoss(m *model, d disturbance) string {
	node, other, _ := d.find(m.network)
	what := m.name(node) + " is killed"
	if d.harm == cut {
		what = fmt.Sprintf("%s–%s is cut", m.name(node), m.name(other))
	}
	if d.at == 0 {
		return what
	}
	return fmt.Sprintf("Tick %s: %s", view.Figure(d.at), what)
}

// aimOf tells the user what to click for an armed harm.
func aimOf(with harm, kind attack.Kind, now election.Tick) string {
	when := "from the start"
	if now > 0 {
		when = fmt.Sprintf("at tick %s", view.Figure(now))
	}
	switch with {
	case capture:
		return fmt.Sprintf("Click a node to capture it %s. Its attack will be %s.", when, kind)
	case kill:
		return fmt.Sprintf("Click a node to kill it %s.", when)
	default:
		return fmt.Sprintf("Click a link to cut it %s.", when)
	}
}
