package network

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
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

	node topology.Node // what the fields were last filled from, or typed into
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
	in.trust = newShareField(func(v float64) { typed("change trust", func(n *topology.Node) { n.Trust = v }) })
	in.resources = newShareField(func(v float64) { typed("change resources", func(n *topology.Node) { n.Resources = v }) })
	in.details = container.New(layout.NewCustomPaddedVBoxLayout(-theme.Padding()),
		container.NewPadded(form(row{lang.L("Label"), in.label}, row{lang.L("Trust"), in.trust}, row{lang.L("Resources"), in.resources})),
		in.standing, in.role, in.score, in.terms)
	in.content = container.NewVBox(in.heading, in.hint, in.details)
	return in
}

// row is one line of a form.
type row struct {
	name  string
	field fyne.CanvasObject
}

func form(rows ...row) *fyne.Container {
	c := container.New(layout.NewFormLayout())
	for _, r := range rows {
		c.Objects = append(c.Objects, widget.NewLabel(r.name), r.field)
	}
	return c
}

func note(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText}
}

// parseShare reads a number from 0 to 1, with a decimal point or comma.
func parseShare(text string) (float64, error) {
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	if err != nil || !(v >= 0 && v <= 1) {
		return 0, errors.New(lang.L("Give a number from 0 to 1."))
	}
	return v, nil
}

func formatShare(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }

// check turns a parser into the check of a field.
func check[T any](parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}

func newShareField(set func(float64)) *widgets.Field {
	f := widgets.NewField("0", check(parseShare))
	f.OnChanged = func() {
		if v, err := parseShare(f.Text()); err == nil {
			set(v)
		}
	}
	return f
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
	if was := in.node; was.ID != node.ID || was.Label != node.Label || was.Trust != node.Trust || was.Resources != node.Resources {
		in.node = node
		in.label.Entry.SetPlaceHolder(action.Printable(node.ID))
		in.label.SetText(node.Label)
		in.trust.SetText(formatShare(node.Trust))
		in.resources.SetText(formatShare(node.Resources))
	}
	in.heading.SetText(fmt.Sprintf(lang.L("Node %.60s"), action.Printable(node.ID)))
	in.role.SetText(fmt.Sprintf(lang.L("Its role is %s, because %s."), lang.L(p.Role.String()), p.Reason()))
	in.score.SetText(fmt.Sprintf(lang.L("Score %s, rank %s of %s"), action.Figure(p.Score), action.Figure(p.Rank), action.Figure(len(m.profiles))))
	millionths := func(term float64) string { return action.Figure(int64(math.Round(term * 1e6))) }
	in.terms.SetText(fmt.Sprintf(lang.L("%s for trust, %s for resources, %s for centrality and %s for clustering."),
		millionths(p.Terms.Trust), millionths(p.Terms.Resources), millionths(p.Terms.Centrality), millionths(p.Terms.Clustering)))
	standing := strings.TrimSpace(allegianceOf(m, i) + " " + handicapOf(p, settings))
	setVisible(in.standing, standing != "")
	in.standing.SetText(standing)
}

// handicapOf says what keeps a node from leading, if anything does.
func handicapOf(p election.Profile, settings election.Settings) string {
	switch stands := settings.MayStand(p.Figures); {
	case !stands && settings.Rules == election.Hardened:
		return fmt.Sprintf(lang.L("It cannot stand: it needs %s to endorse it."), action.Count(settings.Tolerate+1, "neighbour"))
	case !stands:
		return lang.L("It cannot stand, as a bridge near a room.")
	case !p.Eligible:
		return lang.L("As a bridge near a room, it ranks below every other kind of node.")
	}
	return ""
}

// allegianceOf says whom a node backs, if there is an election.
func allegianceOf(m *model, i int32) string {
	switch candidate := m.backs(i); {
	case m.playback == nil:
		return ""
	case !m.playback.sim.Alive(i):
		return lang.L("It has been killed.")
	case slices.Contains(m.playback.leaders, i):
		return lang.L("It is the leader.")
	case candidate == election.Nobody:
		return lang.L("It backs nobody.")
	case candidate == i:
		return lang.L("It backs itself.")
	default:
		return fmt.Sprintf(lang.L("It backs %.60s."), action.Printable(m.graph().Node(candidate).Name()))
	}
}

// summaryOf describes a node in one line.
func summaryOf(m *model, i int32) string {
	p := m.profiles[i]
	return fmt.Sprintf(lang.L("%.60s: %s, %s, score %s, rank %s. %s"), action.Printable(m.graph().Node(i).Name()),
		lang.L(p.Role.String()), action.Count(p.Degree, "link"), action.Figure(p.Score), action.Figure(p.Rank), allegianceOf(m, i))
}
