package network

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// page is one of the views under the canvas. Only the one in front is kept up to date.
type page interface {
	content() fyne.CanvasObject
	show(m *model)
}

// pager shows one page at a time. Their names stand in a column, which costs
// none of the little height that the pages have.
type pager struct {
	content fyne.CanvasObject
	names   *fyne.Container
	pages   []page
	stack   *fyne.Container
	front   page
	turned  func()
}

func newPager(turned func()) *pager {
	p := &pager{names: container.New(layout.NewCustomPaddedVBoxLayout(-1.5 * theme.Padding())), stack: container.NewStack(), turned: turned}
	column := container.NewHBox(container.NewVScroll(p.names), widget.NewSeparator())
	p.content = container.New(layout.NewBorderLayout(nil, nil, column, nil), column, p.stack)
	return p
}

func (p *pager) add(name string, added page) {
	p.pages = append(p.pages, added)
	button := widgets.PlainButton(name, func() {
		p.turnTo(added)
		p.turned()
	})
	button.Alignment = widget.ButtonAlignLeading
	p.names.Add(button)
	p.stack.Add(added.content())
}

func (p *pager) turnTo(front page) {
	p.front = front
	for i, each := range p.pages {
		name := p.names.Objects[i].(*widgets.Button)
		name.Importance = widget.LowImportance
		if each == front {
			name.Importance = widget.MediumImportance
		}
		name.Refresh()
		setVisible(each.content(), each == front)
	}
	p.stack.Refresh()
}

// prompted is a view that gives way to a prompt while it has nothing to show.
type prompted struct {
	all, view fyne.CanvasObject
	prompt    *widget.Label
}

func newPrompted(view fyne.CanvasObject) prompted {
	prompt := &widget.Label{Alignment: fyne.TextAlignCenter, Wrapping: fyne.TextWrapWord}
	return prompted{container.NewStack(view, container.NewVBox(layout.NewSpacer(), prompt, layout.NewSpacer())), view, prompt}
}

func (p prompted) content() fyne.CanvasObject { return p.all }

// say shows a prompt or, if that is empty, the view. It reports whether the view is shown.
func (p prompted) say(prompt string) bool {
	if p.prompt.Text != prompt {
		p.prompt.SetText(prompt)
		p.all.Refresh()
	}
	setVisible(p.prompt, prompt != "")
	setVisible(p.view, prompt == "")
	return prompt == ""
}
