package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// longestRemark bounds what the bar repeats of a result and of the claims about it.
const longestRemark = 2000

// lessonBar lies under the tabs and tells a lesson's story. At the first start
// it offers the lessons instead.
type lessonBar struct {
	content *fyne.Container
	title   *widget.Label
	story   *widget.RichText
	room    *widget.RichText // blank, and as high as the story may be without scrolling

	choose, solution, back, next *widgets.Button
}

func newLessonBar(r *lessonRunner) *lessonBar {
	say := r.status.say
	solve, back, next := func() { r.tabs.lesson.solve() }, func() { r.tabs.lesson.back() }, func() { r.tabs.lesson.next() }
	b := &lessonBar{
		title:    widgets.Heading(""),
		story:    &widget.RichText{Wrapping: fyne.TextWrapWord, Scroll: container.ScrollNone},
		room:     widget.NewRichText(),
		choose:   widgets.NewButton(say, "Choose a lesson", theme.HelpIcon(), "", r.choose),
		solution: widgets.NewButton(say, "Solution", nil, "Run one answer to this task.", solve),
		back:     widgets.NewButton(say, "Back", theme.NavigateBackIcon(), "Show the step before (Alt+Left).", back),
		next:     widgets.NewButton(say, "", theme.NavigateNextIcon(), "Go on (Alt+Right).", next).AsPrimary(),
	}
	b.next.IconPlacement = widget.ButtonIconTrailingText
	leave := widgets.NewButton(say, "Close", theme.CancelIcon(), "Go back to your own work.", r.close)
	head := container.NewBorder(nil, nil, nil, container.NewHBox(b.choose, b.solution, b.back, b.next, leave), b.title)
	margins := layout.NewCustomPaddedLayout(theme.InnerPadding(), 0, theme.InnerPadding(), theme.InnerPadding())
	body := container.New(margins, widgets.Between(head, container.NewStack(b.room, container.NewVScroll(b.story)), nil))
	b.content = container.NewStack(widgets.NewTint(), widgets.Flush(widget.NewSeparator(), body, nil))
	b.hide()
	return b
}

func (b *lessonBar) hide() { b.content.Hide() }

func (b *lessonBar) welcome() {
	b.title.SetText("Welcome to Trustbench")
	b.story.Segments = widgets.Prose("Each tab opens on a sample: press its blue button for a first answer. " +
		"Or take a lesson, which shows one point in a few minutes.")
	b.choose.Hidden, b.solution.Hidden, b.back.Hidden, b.next.Hidden = false, true, true, true
	b.redraw(1)
}

func (b *lessonBar) show(l *lesson) {
	step := l.steps[l.at]
	b.title.SetText(fmt.Sprintf("%s: step %d of %d", widgets.Excerpt(l.title, 200), l.at+1, len(l.steps)))
	b.story.Segments = widgets.Prose(step.Say)
	remark := func(text string, colour fyne.ThemeColorName) {
		if text != "" {
			style := widget.RichTextStyle{ColorName: colour, TextStyle: fyne.TextStyle{Bold: true}}
			b.story.Segments = append(b.story.Segments, &widget.TextSegment{Text: view.Printable(text), Style: style})
		}
	}
	remark(step.Ask, theme.ColorNamePrimary)
	remark(widgets.Excerpt(l.feedback, longestRemark), theme.ColorNameForeground)
	if !l.waiting() && !step.Task && !l.shown[l.at].OK {
		remark("Not as the scenario expects: "+widgets.Excerpt(l.shown[l.at].Detail, longestRemark), theme.ColorNameError)
	}

	b.next.Text = "Next"
	if l.waiting() && step.Ask != "" {
		b.next.Text = "Show the result"
	}
	b.next.DisableBecause(reason(l, l.finished(), "This is the last step."))
	b.back.DisableBecause(reason(l, l.at == 0, "This is the first step."))
	b.choose.Hidden, b.solution.Hidden, b.back.Hidden, b.next.Hidden = !l.finished(), l.waiting() || !step.Task, false, false
	b.redraw(3) // two lines and a question at every step, so that the tabs do not jump
}

func reason(l *lesson, atEnd bool, end string) string {
	switch {
	case l.playing:
		return "The step is still running."
	case atEnd:
		return end
	}
	return ""
}

// redraw shows the bar with room for so many lines of story. A longer one scrolls.
func (b *lessonBar) redraw(lines int) {
	b.room.Segments = blankLines(lines)
	b.room.Refresh()
	b.content.Show()
	b.content.Refresh()
}

// blankLines is as high as so many lines of text can be, and shows nothing.
func blankLines(n int) (lines []widget.RichTextSegment) {
	for range n {
		lines = append(lines, &widget.TextSegment{Text: " ", Style: widget.RichTextStyleParagraph})
	}
	return lines
}
