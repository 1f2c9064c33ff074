package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// bench is the four tabs on one desk. The user has one, and a lesson another, so
// that a lesson disturbs nothing of the user's.
type bench struct {
	desk     *desk.Desk
	view     *container.AppTabs
	pages    []*page
	onSelect func()
}

// page is one lab's place on a bench.
type page struct {
	lab
	tab    desk.Tab // nil until first shown
	holder *fyne.Container
	last   command.Outcome // what can be copied and exported
}

func newBench(d *desk.Desk, onSelect func()) *bench {
	b := &bench{desk: d, view: container.NewAppTabs(), onSelect: onSelect}
	for _, lab := range labs() {
		p := &page{lab: lab, holder: container.NewStack()}
		b.pages = append(b.pages, p)
		var content fyne.CanvasObject = p.holder
		if d.InLesson() { // with large text, a tab and the lesson bar would push the window off a low screen
			content = container.NewVScroll(content)
		}
		b.view.Append(container.NewTabItemWithIcon(lab.title, lab.icon, content))
	}
	b.view.OnSelected = func(*container.TabItem) {
		d.Window.Canvas().Unfocus() // or typing would go on in a field that is out of sight
		b.setShown(true)
	}
	return b
}

func (b *bench) current() *page { return b.pages[b.view.SelectedIndex()] }

// find returns the first page that matches, or else the current one.
func (b *bench) find(match func(*page) bool) *page {
	if i := slices.IndexFunc(b.pages, match); i >= 0 {
		return b.pages[i]
	}
	return b.current()
}

func (b *bench) named(name string) *page {
	return b.find(func(p *page) bool { return p.name == name })
}

func (b *bench) pageOf(o command.Outcome) *page {
	lab := command.Format(o.Action)[0]
	return b.find(func(p *page) bool { return p.command == lab })
}

// bringUp selects a page and returns its tab.
func (b *bench) bringUp(p *page) desk.Tab {
	if p == b.current() {
		b.setShown(true)
	} else {
		b.view.SelectIndex(slices.Index(b.pages, p))
	}
	return p.tab
}

// setShown tells each tab whether it can be seen, and makes the current one if need be.
func (b *bench) setShown(shown bool) {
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

// show presents a result that the bench did not make, in its own tab.
func (b *bench) show(o command.Outcome) {
	p := b.pageOf(o)
	p.last = o
	b.bringUp(p).Show(o)
}

func (b *bench) close() {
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
