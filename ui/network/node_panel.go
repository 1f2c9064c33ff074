package network

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/network/editor"
	"github.com/trustbench/trustbench/ui/widgets"
)

// nodePanel is the inspector's section on the selection. It edits a node as the user types.
type nodePanel struct {
	editor  *editor.Editor
	content *fyne.Container
	heading *widget.Label
	hint    *widget.Label // for a link, or several nodes
	details fyne.CanvasObject
	living  fyne.CanvasObject // what a killed node no longer has

	form                         *form.Form
	label, trust, resources      *form.Field
	standing, role, score, queue *widget.Label
	facts                        *facts
	terms                        *terms

	filled topology.Node // what the fields were filled from
	node   topology.Node // the same, with what has been typed since
}

func newNodePanel(e *editor.Editor) *nodePanel {
	p := &nodePanel{
		editor: e, form: form.New(nil, ""), heading: widgets.Heading(""), hint: widgets.Aside(""),
		facts: newFacts(), terms: newTerms(), standing: widgets.Paragraph(""),
		role: widgets.Paragraph(""), score: widgets.Heading(""), queue: widgets.Paragraph(""),
	}
	rating := func(label string, value *float64) *form.Field {
		return form.Slider(p.form, label, value, form.Number(0, 1), 0, .1, .2, .3, .4, .5, .6, .7, .8, .9, 1)
	}
	p.label = form.Entry(p.form, "Label", &p.node.Label, form.Text())
	p.trust, p.resources = rating("Its trust", &p.node.Trust), rating("Its resources", &p.node.Resources)
	p.form.OnChanged = p.typed

	tight := layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding())
	p.living = container.New(tight, p.role, p.score, p.terms.content, p.queue)
	p.details = container.NewVBox(
		p.facts.content, container.NewVBox(p.form.Rows()...), container.New(tight, p.standing, p.living))
	p.content = container.NewVBox(p.heading, p.hint, p.details, container.NewPadded(widget.NewSeparator()))
	return p
}

// typed makes the fields the node's. A wrong rating goes back to what it was, or typing 1.5 would leave the 1.
func (p *nodePanel) typed() {
	if p.trust.Err() != nil {
		p.node.Trust = p.filled.Trust
	}
	if p.resources.Err() != nil {
		p.node.Resources = p.filled.Resources
	}
	p.editor.Rate(p.node.Label, p.node.Trust, p.node.Resources)
}

// problem says which of the node's fields is wrong, if one is.
func (p *nodePanel) problem() string { return view.When(p.details.Visible(), p.form.Problem()) }

func (p *nodePanel) show(m *model) {
	i, isNode := m.selected.Node(m.network)
	a, b, isLink := m.selected.Link(m.network)
	several := len(m.selected.Nodes(m.network))
	widgets.SetVisible(p.details, isNode)
	switch {
	case isNode:
		say(p.hint, "")
		p.showNode(m, i)
	case isLink:
		say(p.heading, "Link")
		say(p.hint, fmt.Sprintf("It joins %s and %s. The Delete key removes it.", m.name(a), m.name(b)))
	default:
		say(p.heading, view.Count(several, "node"))
		say(p.hint, "Drag one to move them all. The Delete key removes them.")
	}
	if !isNode {
		p.node = topology.Node{}
	}
	widgets.SetVisible(p.content, isLink || several > 0)
}

func (p *nodePanel) showNode(m *model, i int32) {
	node, profile := m.network.Node(i), m.profiles[i]
	if was := p.node; was.ID != node.ID || was.Label != node.Label || was.Trust != node.Trust ||
		was.Resources != node.Resources {
		p.filled, p.node = node, node
		p.label.Entry.SetPlaceHolder(view.Printable(node.ID))
		p.form.Show()
	}
	say(p.standing, sentences(allegianceOf(m, i), accusationOf(m, i), placeOf(node)))
	scored := !m.killed(i) && !m.stale
	say(p.heading, widgets.Excerpt(node.ID, 60)+view.When(scored, ", "+whereIs(profile.Role)))
	p.facts.show(m, i)
	widgets.SetVisible(p.living, scored)
	if !scored {
		return
	}
	role := fmt.Sprintf("Its role is %s, because %s.", profile.Role, profile.Reason())
	say(p.role, sentences(role, handicapOf(profile, m.settings), strandingOf(m, i)))
	rank := view.Figure(profile.Rank) + " of " + view.Figure(len(m.ranking))
	say(p.score, fmt.Sprintf("Score %s, rank %s", netcmd.Score(profile.Score), rank))
	p.terms.show(node, profile, m.settings.Weights)
	say(p.queue, queueOf(m, i))
}

// terms sets out a score as a sum: each term's name, its weight and value, and their product.
type terms struct {
	content           fyne.CanvasObject
	factors, products *widget.Label
}

func newTerms() *terms {
	t := &terms{factors: &widget.Label{}, products: &widget.Label{Alignment: fyne.TextAlignTrailing}}
	names := widget.NewLabel(strings.Join([]string{"Trust", "Resources", "Centrality", "Clustering"}, "\n"))
	t.factors.Truncation = fyne.TextTruncateClip
	t.content = container.NewBorder(nil, nil, names, t.products, t.factors)
	return t
}

func (t *terms) show(node topology.Node, p election.Profile, w election.Weights) {
	var factors, products []string
	add := func(weight, value, product float64) {
		factors = append(factors, fmt.Sprintf("%.3g × %.3g", weight, value))
		products = append(products, fmt.Sprintf("%.4f", product))
	}
	add(w.Trust, node.Trust, p.Terms.Trust)
	add(w.Resources, node.Resources, p.Terms.Resources)
	add(w.Centrality, p.Centrality(), p.Terms.Centrality)
	add(w.Clustering, float64(p.Clustering)/1e6, p.Terms.Clustering)
	say(t.factors, strings.Join(factors, "\n"))
	say(t.products, strings.Join(products, "\n"))
}
