package frame

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A Headline leads a page with a verdict, a sentence, and a line that says what was checked.
// It holds the page's result, which is the one that is reported, exported and copied.
type Headline struct {
	content                  *fyne.Container
	mark                     *widget.Icon
	sentence, basis          *widget.Label
	details, report, command *widgets.Button
	words                    *steadyLayout

	outcome command.Outcome
	shown   view.View

	onMisfit func() // the words need another height than they have; may be nil
}

// NewHeadline returns a headline that says what to do first.
func NewHeadline(d *desk.Desk, prompt string) *Headline {
	const markWidth = 2
	button := func(text, hint string, tapped func()) *widgets.Button {
		return widgets.NewButton(func(text string) { d.Status(text) }, text, nil, hint, tapped)
	}
	h := &Headline{mark: widget.NewIcon(nil), sentence: widgets.Paragraph(""), basis: widgets.Aside("")}
	h.sentence.SizeName, h.sentence.TextStyle.Bold = theme.SizeNameSubHeadingText, true
	h.words = &steadyLayout{rows: layout.NewCustomPaddedVBoxLayout(-2 * theme.InnerPadding())}
	h.details = button("Details", "Show all of this result, with its reasons.",
		func() { widgets.ShowView(d.Window, h.shown) })
	h.report = button("Report", "Save this result as a page for others to read.", func() { d.Report(h.outcome) })
	h.command = button("Command", "Copy the command line that gives this result.", func() { d.Copy(h.outcome) })

	mark := widgets.Columns([]float32{markWidth}, h.mark)
	words := container.New(h.words, h.sentence, h.basis)
	buttons := container.NewCenter(container.NewHBox(h.details, h.report, h.command))
	h.content = padded(container.New(layout.NewBorderLayout(nil, nil, mark, buttons), mark, words, buttons))
	h.Prompt(prompt)
	return h
}

// Show presents a result. An outcome without one changes nothing.
func (h *Headline) Show(o command.Outcome) {
	if o.Result != nil {
		h.outcome = o
		h.words.shrink()
		h.Tell(o.Result.View())
	}
}

// Prompt lets go of the result, and says what to do next.
func (h *Headline) Prompt(text string) {
	h.outcome = command.Outcome{}
	h.words.shrink()
	h.Tell(view.View{Sentence: text})
}

// Tell keeps the result, and shows something else for now, such as how far its playback has come.
// It is cheap enough for every frame.
func (h *Headline) Tell(v view.View) {
	if h.mark.Resource == nil || v.Verdict != h.shown.Verdict {
		h.mark.SetResource(widgets.VerdictMark(v.Verdict))
	}
	h.shown = v
	setText(h.sentence, v.Sentence)
	setText(h.basis, strings.Join(v.Basis, " · "))
	if h.onMisfit != nil && h.content.MinSize().Height != h.content.Size().Height {
		h.onMisfit()
	}
	whyNot := ""
	if h.outcome.Result == nil {
		whyNot = "There is no result yet."
	}
	for _, b := range []*widgets.Button{h.details, h.report, h.command} {
		if b.Disabled() != (whyNot != "") {
			b.DisableBecause(whyNot)
		}
	}
}

func setText(label *widget.Label, text string) {
	widgets.SetText(label, widgets.Excerpt(text, 400))
}

// Outcome returns the result that was last shown, which after a prompt is none.
func (h *Headline) Outcome() command.Outcome { return h.outcome }

// Shown returns what the headline says now.
func (h *Headline) Shown() view.View { return h.shown }

// A steadyLayout stacks wrapped text, and keeps the greatest height that it has needed at its
// width. Otherwise the stage would jump whenever a playback's sentence gained or lost a line.
type steadyLayout struct {
	rows          fyne.Layout
	width, height float32
}

// shrink lets the next text have only the height that it needs.
func (l *steadyLayout) shrink() { l.height = 0 }

func (l *steadyLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	const leastWidth = 16 // in units of the text's size; a narrower column would be taller than the window
	l.height = max(l.height, l.rows.MinSize(objects).Height)
	return fyne.NewSize(leastWidth*theme.TextSize(), l.height)
}

func (l *steadyLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if size.Width != l.width {
		l.width = size.Width
		l.rows.Layout(objects, size) // wraps the text, which gives each row its height
		l.shrink()
	}
	l.rows.Layout(objects, size)
}
