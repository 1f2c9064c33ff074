package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
)

// A page is what the tab's pages have in common: a frame's page that can go back to its prompt.
type page struct {
	frame.Page
	prompt  view.View
	onClear func() // takes the result off the stage and the drawer; may be nil
}

func newPage(d *desk.Desk, name, prompt string) page {
	return page{
		Page:   frame.Page{Name: name, Headline: frame.NewHeadline(d, prompt)},
		prompt: view.View{Sentence: prompt},
	}
}

// clear lets go of the page's result.
func (p *page) clear() {
	p.Headline.Prompt("")
	p.Headline.Tell(p.prompt)
	if p.onClear != nil {
		p.onClear()
	}
}

// setPrompt shows a new prompt if the old one is on show. One that tells of a fault is shown in any case.
func (p *page) setPrompt(prompt view.View) {
	showing := p.Headline.Shown().Sentence == p.prompt.Sentence
	p.prompt = prompt
	if showing || prompt.Verdict != view.None {
		p.Headline.Tell(prompt)
	}
}

// hint is grey text that stands where there is nothing to show yet.
func hint(text string) fyne.CanvasObject {
	label := &widget.Label{
		Text: text, Importance: widget.LowImportance, Alignment: fyne.TextAlignCenter, Wrapping: fyne.TextWrapWord,
	}
	return container.NewVBox(layout.NewSpacer(), label, layout.NewSpacer())
}

// An extent says which files a page acts on.
type extent uint8

const (
	allOpen extent = iota
	selectedRow
)

func (e extent) String() string { return [...]string{"All that is open", "The selected row"}[e] }

func (e extent) paths(m *model) []string {
	if e == selectedRow {
		return []string{m.subject()}
	}
	return m.scope
}

func extentField(f *form.Form, label string, value *extent) *form.Field {
	return form.Choice(f, label, value, []extent{allOpen, selectedRow}, extent.String)
}
