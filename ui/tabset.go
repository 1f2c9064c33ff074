package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// tabSet is the four tabs on one desk. The user has one, and a lesson another, so
// that a lesson disturbs nothing of the user's.
type tabSet struct {
	desk     *desk.Desk
	slots    []*slot
	front    *slot
	onSelect func()

	content, panes *fyne.Container
	names          *widgets.Pills
	question       *widget.Label
}

// slot is one lab's place in a tab set.
type slot struct {
	lab
	tab    desk.Tab // nil until first shown
	holder *fyne.Container
	pane   fyne.CanvasObject // the holder, or what it scrolls in
}

func newTabSet(d *desk.Desk, onSelect func()) *tabSet {
	t := &tabSet{desk: d, onSelect: onSelect, panes: container.NewStack()}
	t.names = widgets.NewPills(func(i int) { t.bringUp(t.slots[i]) })
	t.names.Tabs = true
	t.question = &widget.Label{
		Alignment: fyne.TextAlignTrailing, Importance: widget.LowImportance, Truncation: fyne.TextTruncateEllipsis,
	}
	for _, lab := range labs() {
		p := &slot{lab: lab, holder: container.NewStack()}
		p.pane = p.holder
		if d.InLesson() { // with large text, a tab and the lesson bar would push the window off a low screen
			p.pane = container.NewVScroll(p.holder)
		}
		t.slots = append(t.slots, p)
		t.panes.Add(p.pane)
	}
	margins := layout.NewCustomPaddedLayout(0, 0, theme.Padding(), theme.InnerPadding())
	row := container.New(margins, container.NewBorder(nil, nil, t.names, nil, t.question))
	top := container.New(layout.NewCustomPaddedVBoxLayout(0),
		container.NewStack(widgets.NewTint(), row), widget.NewSeparator())
	t.content = widgets.Flush(top, t.panes, nil)
	t.choose(t.slots[0])
	return t
}

// choose marks a lab as the one in front, and makes no tab.
func (t *tabSet) choose(front *slot) {
	t.front = front
	var titles []string
	for _, p := range t.slots {
		titles = append(titles, p.title)
		if p == front {
			p.pane.Show()
			p.pane.Resize(t.panes.Size()) // a hidden pane is not laid out
		} else {
			p.pane.Hide()
		}
	}
	t.names.Set(titles, slices.Index(t.slots, front))
	t.question.SetText(front.question + "  ·  " + scenario.PaperOf(front.command).Short)
}

func (t *tabSet) current() *slot { return t.front }

// find returns the first slot that matches, or else the current one.
func (t *tabSet) find(match func(*slot) bool) *slot {
	if i := slices.IndexFunc(t.slots, match); i >= 0 {
		return t.slots[i]
	}
	return t.current()
}

func (t *tabSet) named(name string) *slot {
	return t.find(func(p *slot) bool { return p.name == name })
}

// bringUp selects a slot and returns its tab.
func (t *tabSet) bringUp(p *slot) desk.Tab {
	if p != t.front {
		if canvas := t.desk.Window.Canvas(); canvas.Focused() != fyne.Focusable(t.names) {
			canvas.Unfocus() // or typing would go on in a field that is out of sight
		}
		t.choose(p)
	}
	t.setShown(true)
	return p.tab
}

// setShown tells each tab whether it can be seen, and makes the current one if need be.
func (t *tabSet) setShown(shown bool) {
	current := t.current()
	if shown && current.tab == nil {
		current.tab = current.newTab(t.desk)
		current.holder.Add(current.tab.Content())
		current.holder.Refresh()
	}
	for _, p := range t.slots {
		if p.tab != nil {
			p.tab.SetShown(shown && p == current)
		}
	}
	t.onSelect()
}

// show presents a result that was made elsewhere, in its own tab.
func (t *tabSet) show(o command.Outcome) {
	lab := command.LineOf(o.Action).Lab()
	t.bringUp(t.find(func(p *slot) bool { return p.command == lab })).Show(o)
}

func (t *tabSet) close() {
	t.desk.Close()
	for _, p := range t.slots {
		if p.tab != nil {
			p.tab.Close()
		}
	}
}
