package network

import (
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// inspector shows the selected node, and edits it as the user types.
type inspector struct {
	content fyne.CanvasObject
	heading *widget.Label
	hint    *widget.Label
	details fyne.CanvasObject

	label, trust, resources *widgets.Field
	role, score, terms      *widget.Label
	standing                *widget.Label

	filled topology.Node // what the fields were filled from
	node   topology.Node // the same, with what has been typed since
}

// alterFunc makes a named edit of the selected node.
type alterFunc func(name string, change func(*topology.Node))

func newInspector(alter alterFunc) *inspector {
	in := &inspector{
		heading: widgets.Heading(""), hint: widgets.Paragraph(""), label: widgets.NewField("", func(string) error { return nil }),
		role: widgets.Paragraph(""), score: widgets.Heading(""), terms: note(""), standing: widgets.Paragraph(""),
	}
	typed := func(name string, change func(*topology.Node)) {
		change(&in.node) // so that show leaves the field as it was typed
		alter(name, change)
	}
	in.label.OnChanged = func() { typed("change label", func(n *topology.Node) { n.Label = in.label.Text() }) }
	rating := func(name string, of func(*topology.Node) *float64) *widgets.Field {
		field := widgets.NewField("0", check(parseShare))
		field.OnChanged = func() {
			v, err := parseShare(field.Text())
			if err != nil { // or typing 1.5 would leave the 1 that it began with
				v = *of(&in.filled)
			}
			typed(name, func(n *topology.Node) { *of(n) = v })
		}
		return field
	}
	in.trust = rating("change trust", func(n *topology.Node) *float64 { return &n.Trust })
	in.resources = rating("change resources", func(n *topology.Node) *float64 { return &n.Resources })
	in.details = container.New(layout.NewCustomPaddedVBoxLayout(-theme.Padding()),
		form(row{lang.L("Label"), in.label}, row{lang.L("Trust"), in.trust}, row{lang.L("Resources"), in.resources}),
		in.standing, in.role, in.score, in.terms)
	in.content = container.NewVBox(in.heading, in.hint, in.details)
	return in
}

// problem says which of the node's fields is wrong, if one is.
func (in *inspector) problem() string {
	right := !in.details.Visible() || in.trust.Err() == nil && in.resources.Err() == nil
	return unless(right, lang.L("Correct the marked rating of the node first."))
}

func (in *inspector) show(m *model, settings election.Settings) {
	i, isNode := m.selectedNode()
	setVisible(in.details, isNode)
	setVisible(in.hint, !isNode)
	name := func(i int32) string { return action.Printable(m.graph().Node(i).Name()) }
	switch a, b, isLink := m.selectedLink(); {
	case isNode:
		in.showNode(m, i, settings)
		return
	case isLink:
		in.heading.SetText(lang.L("Link"))
		in.hint.SetText(fmt.Sprintf(lang.L("It joins %.60s and %.60s. The Delete key removes it."), name(a), name(b)))
	default:
		in.heading.SetText(lang.L("No node selected"))
		in.hint.SetText(lang.L("Click a node to see why it has its role and score, and to change its trust and resources."))
	}
	in.node = topology.Node{}
}

func (in *inspector) showNode(m *model, i int32, settings election.Settings) {
	node, p := m.graph().Node(i), m.profiles[i]
	if !sameEntries(in.node, node) {
		in.filled, in.node = node, node
		in.label.Entry.SetPlaceHolder(action.Printable(node.ID))
		in.label.SetText(node.Label)
		in.trust.SetText(formatShare(node.Trust))
		in.resources.SetText(formatShare(node.Resources))
	}
	in.heading.SetText(fmt.Sprintf(lang.L("Node %.60s"), action.Printable(node.ID)))
	for _, line := range []*widget.Label{in.role, in.score, in.terms} {
		setVisible(line, !m.killed(i))
	}
	if m.killed(i) {
		in.standing.Show()
		in.standing.SetText(allegianceOf(m, i))
		return
	}
	in.role.SetText(fmt.Sprintf(lang.L("Its role is %s, because %s."), lang.L(p.Role.String()), p.Reason()))
	in.score.SetText(fmt.Sprintf(lang.L("Score %s, rank %s of %s"), action.Figure(p.Score), action.Figure(p.Rank), action.Figure(len(m.ranking))))
	millionths := func(term float64) string { return action.Figure(int64(math.Round(term * 1e6))) }
	in.terms.SetText(fmt.Sprintf(lang.L("%s for trust, %s for resources, %s for centrality and %s for clustering."),
		millionths(p.Terms.Trust), millionths(p.Terms.Resources), millionths(p.Terms.Centrality), millionths(p.Terms.Clustering)))
	standing := strings.Join(strings.Fields(allegianceOf(m, i)+" "+slotOf(m, i)+" "+handicapOf(p, settings)), " ")
	setVisible(in.standing, standing != "")
	in.standing.SetText(standing)
}
