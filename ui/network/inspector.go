package network

import (
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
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
	role, score             *widget.Label
	standing, queue         *widget.Label
	terms                   *terms
	living                  fyne.CanvasObject // what a killed node no longer has

	filled topology.Node // what the fields were filled from
	node   topology.Node // the same, with what has been typed since
}

// alterFunc makes a named edit of the selected node.
type alterFunc func(name string, change func(*topology.Node))

func newInspector(alter alterFunc) *inspector {
	in := &inspector{
		heading: widgets.Heading(""), hint: widgets.Paragraph(""), label: widgets.NewField("", func(string) error { return nil }),
		role: widgets.Paragraph(""), score: widgets.Heading(""), terms: newTerms(), standing: widgets.Paragraph(""), queue: widgets.Paragraph(""),
	}
	typed := func(name string, change func(*topology.Node)) {
		change(&in.node) // so that show leaves the field as it was typed
		alter(name, change)
	}
	in.label.OnChanged = func() { typed("change label", func(n *topology.Node) { n.Label = in.label.Text() }) }
	rating := func(name string, of func(*topology.Node) *float64) *widgets.Field {
		field := widgets.NewField("0", widgets.Checking(parseShare))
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
	tight := layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding())
	in.living = container.New(tight, in.role, in.score, in.terms.content, in.queue)
	fields := form(row{"Label", in.label}, row{"Trust", in.trust}, row{"Resources", in.resources})
	in.details = container.New(tight, container.NewPadded(fields), in.standing, in.living)
	in.content = container.New(tight, in.heading, in.hint, in.details)
	return in
}

// problem says which of the node's fields is wrong, if one is.
func (in *inspector) problem() string {
	right := !in.details.Visible() || in.trust.Err() == nil && in.resources.Err() == nil
	return unless(right, "Correct the marked rating of the node first.")
}

func (in *inspector) show(m *model) {
	i, isNode := m.selectedNode()
	setVisible(in.details, isNode)
	setVisible(in.hint, !isNode)
	switch a, b, isLink := m.selectedLink(); {
	case isNode:
		in.showNode(m, i)
		return
	case isLink:
		in.heading.SetText("Link")
		in.hint.SetText(fmt.Sprintf("It joins %s and %s. The Delete key removes it.", m.name(a), m.name(b)))
	case !m.selected.Empty():
		in.heading.SetText(view.Count(len(m.selected.Nodes(m.network)), "node"))
		in.hint.SetText("Drag one to move them all. The Delete key removes them.")
	default:
		in.heading.SetText("No node selected")
		in.hint.SetText("Click a node to see why it has its role and score, and to change its trust and resources.")
	}
	in.node = topology.Node{}
}

func (in *inspector) showNode(m *model, i int32) {
	node, p := m.network.Node(i), m.profiles[i]
	if !sameEntries(in.node, node) {
		in.filled, in.node = node, node
		in.label.Entry.SetPlaceHolder(view.Printable(node.ID))
		in.label.SetText(node.Label)
		in.trust.SetText(formatShare(node.Trust))
		in.resources.SetText(formatShare(node.Resources))
	}
	in.heading.SetText(fmt.Sprintf("Node %s", widgets.Excerpt(node.ID, 60)))
	say(in.standing, sentences(allegianceOf(m, i), accusationOf(m, i), placeOf(node)))
	scored := !m.killed(i) && !m.stale
	if setVisible(in.living, scored); !scored {
		return
	}
	say(in.role, sentences(fmt.Sprintf("Its role is %s, because %s.", p.Role.String(), p.Reason()), handicapOf(p, m.settings), strandingOf(m, i)))
	in.score.SetText(fmt.Sprintf("Score %s, rank %s of %s", view.Figure(p.Score), view.Figure(p.Rank), view.Figure(len(m.ranking))))
	in.terms.show(node, p, m.settings.Weights)
	say(in.queue, queueOf(m, i))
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
		products = append(products, view.Figure(int64(math.Round(product*1e6))))
	}
	add(w.Trust, node.Trust, p.Terms.Trust)
	add(w.Resources, node.Resources, p.Terms.Resources)
	add(w.Centrality, p.Centrality(), p.Terms.Centrality)
	add(w.Clustering, float64(p.Clustering)/1e6, p.Terms.Clustering)
	say(t.factors, strings.Join(factors, "\n"))
	say(t.products, strings.Join(products, "\n"))
}
