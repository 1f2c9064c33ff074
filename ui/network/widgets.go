package network

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

// say sets a label's text, and hides the label if there is none.
func say(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
	widgets.SetVisible(label, text != "")
}

func runButton(d *desk.Desk, hint string, run func()) *widgets.Button {
	return widgets.NewButton(d.Status, "Run", nil, hint+" (Ctrl+Enter)", run)
}

// typingIn reports whether a field's value may be half typed.
func typingIn(d *desk.Desk, field *form.Field) bool {
	return d.Window.Canvas().Focused() == fyne.Focusable(field.Entry)
}

// prompted is a view that gives way to a prompt while it has nothing to show.
type prompted struct {
	content, view fyne.CanvasObject
	prompt        *widget.Label
}

func newPrompted(view fyne.CanvasObject) prompted {
	prompt := &widget.Label{
		Alignment: fyne.TextAlignCenter, Wrapping: fyne.TextWrapWord, Importance: widget.LowImportance,
	}
	centred := container.NewVBox(layout.NewSpacer(), prompt, layout.NewSpacer())
	return prompted{container.NewStack(view, centred), view, prompt}
}

// say shows a prompt or, if that is empty, the view. It reports whether the view is shown.
func (p prompted) say(prompt string) bool {
	if p.prompt.Text != prompt {
		p.prompt.SetText(prompt)
		p.content.Refresh()
	}
	widgets.SetVisible(p.prompt, prompt != "")
	widgets.SetVisible(p.view, prompt == "")
	return prompt == ""
}
