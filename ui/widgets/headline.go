package widgets

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

// Headline is the sentence that a result leads with. Its reasons, tables and
// charts are one click away.
type Headline struct {
	widget.BaseWidget
	view view.View

	icon    *widget.Icon
	label   *widget.Label
	details *Button
}

// NewHeadline returns a headline that shows its details over window.
func NewHeadline(window fyne.Window, prompt string) *Headline {
	h := &Headline{icon: widget.NewIcon(nil), label: &widget.Label{
		TextStyle: fyne.TextStyle{Bold: true}, SizeName: theme.SizeNameSubHeadingText, Truncation: fyne.TextTruncateEllipsis,
	}}
	h.details = PlainButton("Details", func() { ShowView(window, h.view) })
	h.ExtendBaseWidget(h)
	h.Say(prompt)
	return h
}

// Set shows a result.
func (h *Headline) Set(v view.View) {
	icon := fyne.Resource(theme.NewSuccessThemedResource(theme.ConfirmIcon()))
	if v.Failed {
		icon = theme.NewErrorThemedResource(theme.WarningIcon())
	}
	h.view = v
	h.icon.SetResource(icon)
	h.label.SetText(cellText(v.Sentence))
	h.details.Show()
	h.Refresh()
}

// Say shows a sentence that is no result, such as what to do next.
func (h *Headline) Say(text string) {
	h.label.SetText(cellText(text))
	if h.details.Visible() {
		h.icon.SetResource(theme.InfoIcon())
		h.details.Hide()
		h.Refresh()
	}
}

// Text returns the sentence that is shown.
func (h *Headline) Text() string { return h.label.Text }

// CreateRenderer implements [fyne.Widget].
func (h *Headline) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, container.NewPadded(h.icon), container.NewCenter(h.details), h.label))
}

// ShowView shows all of a result in a dialog.
func ShowView(window fyne.Window, v view.View) {
	box := NewDialog(window, "Details", "Close", NewView(v))
	size := window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.8, size.Height*0.85))
	ShowDialog(window, box)
}

// NewView lays out all of a result: its words, then a page for each table and chart.
func NewView(v view.View) fyne.CanvasObject {
	sentence := Paragraph(view.Printable(v.Sentence))
	sentence.TextStyle.Bold = true
	pages := container.NewAppTabs()
	if advice := v.Advice(view.Window); len(advice) > 0 {
		notes := container.NewVBox()
		for _, note := range advice {
			notes.Add(Paragraph(view.Printable(note)))
		}
		pages.Append(container.NewTabItem("Reasons", container.NewVScroll(notes)))
	}
	for _, data := range v.Tables {
		if data.Len > 0 {
			table := NewTable()
			table.Set(data)
			pages.Append(container.NewTabItem(cmp.Or(data.Title, "Table"), table))
		}
	}
	for _, data := range v.Charts {
		pages.Append(container.NewTabItem(cmp.Or(data.Title, "Chart"), NewChart(data)))
	}
	return container.NewBorder(sentence, nil, nil, nil, Turnable(pages))
}
