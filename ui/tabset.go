package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// tabSet is the four tabs on one desk. The user has one, and a lesson another, so
// that a lesson disturbs nothing of the user's.
type tabSet struct {
	desk     *desk.Desk
	pages    []*page
	front    *page
	onSelect func()

	content, panes *fyne.Container
	names          *widgets.Pills
	question       *widget.Label
}

// page is one lab's place in a tab set.
type page struct {
	lab
	tab    desk.Tab // nil until first shown
	holder *fyne.Container
	pane   fyne.CanvasObject // the holder, or what it scrolls in
	last   command.Outcome   // what can be copied and exported
}

func newTabSet(d *desk.Desk, onSelect func()) *tabSet {
	b := &tabSet{desk: d, onSelect: onSelect, panes: container.NewStack()}
	b.names = widgets.NewPills(func(i int) { b.bringUp(b.pages[i]) })
	b.names.Tabs = true
	b.question = &widget.Label{
		Alignment: fyne.TextAlignTrailing, Importance: widget.LowImportance, Truncation: fyne.TextTruncateEllipsis,
	}
	for _, lab := range labs() {
		p := &page{lab: lab, holder: container.NewStack()}
		p.pane = p.holder
		if d.InLesson() { // with large text, a tab and the lesson bar would push the window off a low screen
			p.pane = container.NewVScroll(p.holder)
		}
		b.pages = append(b.pages, p)
		b.panes.Add(p.pane)
	}
	margins := layout.NewCustomPaddedLayout(0, 0, theme.Padding(), theme.InnerPadding())
	row := container.New(margins, container.NewBorder(nil, nil, b.names, nil, b.question))
	top := container.New(layout.NewCustomPaddedVBoxLayout(0), container.NewStack(widgets.NewTint(), row), widget.NewSeparator())
	b.content = widgets.Flush(top, b.panes, nil)
	b.choose(b.pages[0])
	return b
}

// choose marks a lab as the one in front, and makes no tab.
func (b *tabSet) choose(front *page) {
	b.front = front
	var titles []string
	for _, p := range b.pages {
		titles = append(titles, p.title)
		if p == front {
			p.pane.Show()
			p.pane.Resize(b.panes.Size()) // a hidden pane is not laid out
		} else {
			p.pane.Hide()
		}
	}
	b.names.Set(titles, slices.Index(b.pages, front))
	b.question.SetText(front.question + "  ·  " + front.paper)
}

func (b *tabSet) current() *page { return b.front }

// find returns the first page that matches, or else the current one.
func (b *tabSet) find(match func(*page) bool) *page {
	if i := slices.IndexFunc(b.pages, match); i >= 0 {
		return b.pages[i]
	}
	return b.current()
}

func (b *tabSet) named(name string) *page {
	return b.find(func(p *page) bool { return p.name == name })
}

func (b *tabSet) pageOf(o command.Outcome) *page {
	lab := command.LineOf(o.Action).Lab()
	return b.find(func(p *page) bool { return p.command == lab })
}

// bringUp selects a page and returns its tab.
func (b *tabSet) bringUp(p *page) desk.Tab {
	if p != b.front {
		if canvas := b.desk.Window.Canvas(); canvas.Focused() != fyne.Focusable(b.names) {
			canvas.Unfocus() // or typing would go on in a field that is out of sight
		}
		b.choose(p)
	}
	b.setShown(true)
	return p.tab
}

// setShown tells each tab whether it can be seen, and makes the current one if need be.
func (b *tabSet) setShown(shown bool) {
	current := b.current()
	if shown && current.tab == nil {
		current.tab = current.newTab(b.desk)
		current.holder.Add(current.tab.Content())
		current.holder.Refresh()
	}
	for _, p := range b.pages {
		if p.tab != nil {
			p.tab.SetShown(shown && p == current)
		}
	}
	b.onSelect()
}

// show presents a result that was made elsewhere, in its own tab.
func (b *tabSet) show(o command.Outcome) {
	p := b.pageOf(o)
	p.last = o
	b.bringUp(p).Show(o)
}

func (b *tabSet) close() {
	b.desk.Close()
	for _, p := range b.pages {
		if p.tab != nil {
			p.tab.Close()
		}
	}
}

func (p *page) turn(by int) {
	if tab, ok := p.tab.(desk.Framed); ok {
		tab.Turn(by)
	} else {
		widgets.Turning(p.tab.(desk.Paged).Pages())(by)
	}
}

// outcome returns what can be copied and exported.
func (p *page) outcome() command.Outcome {
	if tab, ok := p.tab.(desk.Framed); ok {
		return tab.Outcome()
	}
	return p.last
}
