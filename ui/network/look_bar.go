package network

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/property"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// lookBar lies under the canvas. It has the legends, and the choices of Map or Layout, of colour and of size.
type lookBar struct {
	tab     *Tab
	content *fyne.Container

	legend       *lookLegend
	colour, size encoding
}

// encoding is the choice of a property to be shown by colour or by size.
type encoding struct {
	button      *widgets.Button
	plain       string // what the menu calls no property
	numbersOnly bool
	// adopt does the slow part of showing values, and returns what puts them into a look. With nil it takes them out.
	adopt func(*property.Values) func(*look)

	chosen    property.Property
	of        *topology.Graph // what the values on show or on their way are of; nil if there are none
	weights   election.Weights
	measuring desk.Latest
}

// newLookBar puts its choices beside the legend of a canvas's signs.
func newLookBar(t *Tab, signs *legend) *lookBar {
	b := &lookBar{
		tab: t, legend: newLookLegend(),
		colour: encoding{plain: "Whom a node backs", adopt: adoptColours},
		size:   encoding{plain: "All alike", adopt: adoptSizes, numbersOnly: true},
	}
	button := func(e *encoding, name string) *widgets.Button {
		hint := name + " the nodes by a measure, or by an attribute from the file."
		e.button = widgets.NewButton(t.desk.Status, name+"…", nil, hint, func() { b.offer(e) })
		e.button.Importance = widget.LowImportance
		return e.button
	}
	choices := container.NewHBox(t.Editor.Views(), button(&b.colour, "Colour"), button(&b.size, "Size"))
	b.content = container.New(layout.NewCustomPaddedVBoxLayout(0),
		b.legend.content, container.NewBorder(nil, nil, nil, choices, signs.content))
	return b
}

func adoptColours(values *property.Values) func(*look) {
	var colouring *picture.Colouring
	if values != nil {
		colouring = picture.ColourBy(values)
	}
	return func(l *look) { l.colouring = colouring }
}

func adoptSizes(values *property.Values) func(*look) {
	var sizing *picture.Sizing
	if values != nil {
		sizing = picture.SizeBy(values)
	}
	return func(l *look) { l.sizing = sizing }
}

func (b *lookBar) offer(e *encoding) {
	b.tab.stage.canvas.Focus() // for the keys to reach it once the menu closes
	popup := widget.NewPopUpMenu(b.menu(e), b.tab.desk.Window.Canvas())
	popup.ShowAtRelativePosition(fyne.NewPos(0, -popup.MinSize().Height), e.button)
}

// menu lists the file's attributes, and then the measures.
func (b *lookBar) menu(e *encoding) *fyne.Menu {
	const mostAttrs, longest = 100, 40
	item := func(label string, p property.Property) *fyne.MenuItem {
		checked := p.Name == e.chosen.Name && p.Measure == e.chosen.Measure
		return &fyne.MenuItem{
			Label: widgets.Excerpt(label, longest), Checked: checked, Action: func() { b.choose(e, p) },
		}
	}
	attrs := []*fyne.MenuItem{item(e.plain, property.Property{})}
	measures := []*fyne.MenuItem{fyne.NewMenuItemSeparator()}
	for _, p := range property.OfNodes(b.tab.model.network) {
		switch {
		case e.numbersOnly && !p.Numeric:
		case p.Measure:
			measures = append(measures, item(p.Title(), p))
		case len(attrs) <= mostAttrs:
			attrs = append(attrs, item(p.Title(), p))
		}
	}
	return fyne.NewMenu("", slices.Concat(attrs, measures)...)
}

func (b *lookBar) choose(e *encoding, p property.Property) {
	t := b.tab
	if e == &b.colour {
		t.elect.player.stop()
	}
	b.drop(e)
	e.chosen = p
	t.refresh()
}

// drop goes back to showing no property.
func (b *lookBar) drop(e *encoding) {
	e.measuring.Abandon()
	e.chosen, e.of = property.Property{}, nil
	e.adopt(nil)(&b.tab.model.look)
	b.tab.model.paint()
}

// reset is for another network, which has other attributes.
func (b *lookBar) reset() {
	for _, e := range []*encoding{&b.colour, &b.size} {
		e.measuring.Abandon()
		e.chosen, e.of = property.Property{}, nil
	}
}

func (b *lookBar) refresh() {
	if b.tab.elect.player.playing && b.colour.of != nil { // a vote is followed by its colours
		b.drop(&b.colour)
	}
	b.catchUp(&b.colour)
	b.catchUp(&b.size)
	if toggled := b.legend.show(b.tab.model.look); toggled {
		b.tab.stage.content.Refresh()
	}
}

// catchUp takes the chosen property's values in the background, if an edit or a weight may have changed them.
func (b *lookBar) catchUp(e *encoding) {
	t, m := b.tab, b.tab.model
	was, g, weights, chosen := e.of, m.network, m.settings.Weights, e.chosen
	if chosen == (property.Property{}) {
		return
	}
	reweighed := chosen.Weighted() && weights != e.weights
	e.of, e.weights = g, weights
	if !reweighed && (was == g || was != nil && chosen.Measure && sameVote(was, g)) {
		return
	}
	wanted := e.measuring.Begin()
	var put func(*look)
	e.measuring.Job = t.desk.Work("Measuring the nodes", func(ctx context.Context, _ *action.Env) error {
		values, err := chosen.Values(ctx, g, weights)
		if err == nil {
			put = e.adopt(values)
		}
		return err
	}, func(err error) {
		switch {
		case !wanted():
			return
		case err != nil:
			b.drop(e)
		default:
			put(&m.look)
			m.paint()
		}
		t.refresh()
	})
}
