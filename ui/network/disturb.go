package network

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/ui/widgets"
)

// arm makes the next click on the canvas do a harm, or takes that back. The
// election waits, so that the user can aim.
func (t *Tab) arm(with harm) {
	if t.armed == with {
		with = noHarm
	}
	t.armed = with
	t.sidebar.SelectIndex(electionPage)
	t.refresh()
	t.canvas.Focus() // for the keys that aim, and for Escape
}

func (t *Tab) aiming() bool { return t.armed != noHarm }

// tapped does the armed harm to what was clicked, at the present tick.
func (t *Tab) tapped(at widgets.Spot) {
	m := t.model
	d := disturbance{harm: t.armed, kind: t.settings.attack.kind(), at: m.now()}
	id := func(i int32) string { return m.network.Node(i).ID }
	switch {
	case d.harm == cut && at.Link != draw.None:
		link := m.scene.Links[at.Link]
		d.node, d.other = id(link.From), id(link.To)
	case d.harm != cut && at.Node != draw.None:
		d.node = id(int32(at.Node))
	default:
		t.desk.Status("That was a miss. Click again, or press the button once more to leave the network alone.")
		return
	}
	if i := slices.IndexFunc(m.plan, d.repeats); i >= 0 {
		d.at = min(d.at, m.plan[i].at) // what is dead cannot die later
	}
	t.armed = noHarm
	t.replan(m.plan.with(d))
}

// replan changes the disturbances. An election on show is held again with them,
// and goes on from the tick that it had reached: a run repeats exactly, so the
// two are the same until they are disturbed differently.
func (t *Tab) replan(p plan) {
	m := t.model
	m.plan = p
	t.hovered(draw.None)
	if m.playback == nil || t.view != watching || t.problem() != "" {
		t.settingsChanged()
		return
	}
	t.playing = false
	t.comparison.clear()
	m.paint()
	t.refresh()
	t.elect(m.now())
}

// planList lists the disturbances, each with a button that removes it.
type planList struct {
	content *fyne.Container
	shown   plan
	status  func(string)
	replan  func(plan)
}

func newPlanList(status func(string), replan func(plan)) *planList {
	l := &planList{content: container.NewVBox(), status: status, replan: replan}
	l.fill(nil)
	return l
}

// show lists the model's plan, and reports whether that changed the list.
func (l *planList) show(m *model) bool {
	if slices.Equal(l.shown, m.plan) {
		return false
	}
	l.shown = m.plan
	l.fill(m)
	return true
}

func (l *planList) fill(m *model) {
	l.content.Objects = nil
	for _, d := range l.shown {
		remove := widgets.NewButton(l.status, "", theme.CancelIcon(), "Remove this disturbance.", func() { l.replan(l.shown.without(d)) })
		remove.Importance = widget.LowImportance
		right := container.NewHBox(remove)
		if d.harm == capture {
			kinds := newAttackSelect(d.kind)
			kinds.OnChanged = func(string) {
				changed := d
				changed.kind = kinds.kind()
				l.replan(l.shown.with(changed))
			}
			right.Objects = []fyne.CanvasObject{kinds.Select, remove}
		}
		l.content.Add(container.NewBorder(nil, nil, nil, right, &widget.Label{Text: describe(m, d), Truncation: fyne.TextTruncateEllipsis}))
	}
	if len(l.shown) == 0 {
		l.content.Add(note("None. Before or during a run, press Capture, Kill or Cut under the network, then click a node or a link."))
	}
	l.content.Refresh()
}

func describe(m *model, d disturbance) string {
	node, other, _ := d.find(m.network)
	what := m.name(node)
	switch d.harm {
	case kill:
		what = fmt.Sprintf("%s is killed", what)
	case cut:
		what = fmt.Sprintf("%s–%s is cut", what, m.name(other))
	}
	if d.at == 0 {
		return what
	}
	return fmt.Sprintf("Tick %s: %s", view.Figure(d.at), what)
}

// aimOf tells the user what to click for an armed harm.
func aimOf(with harm, kind fmt.Stringer, now election.Tick) string {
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
