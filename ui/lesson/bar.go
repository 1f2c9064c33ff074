package lesson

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

// A bar lies under the tabs while the user explores, and keeps the step's words and a task's goal in sight.
type bar struct {
	lesson  *Lesson
	content *fyne.Container
	title   *widget.Label
	caption *caption

	hint, solution, back, next *widgets.Button
}

func newBar(l *Lesson) *bar {
	button := func(text string, icon fyne.Resource, hint string, tapped func()) *widgets.Button {
		return widgets.NewButton(func(text string) { l.host.User.Status(text) }, text, icon, hint, tapped)
	}
	b := &bar{
		lesson: l, title: widgets.Heading(""), caption: newCaption(func(string) {}),
		hint:     button("Hint", nil, "Show a nudge, or the task again.", l.hint),
		solution: button("Solution", nil, "Play one answer to this task.", l.solve),
		back:     button("Back", theme.NavigateBackIcon(), "Show the step before (Alt+Left).", l.Back),
		next:     button("Next", theme.NavigateNextIcon(), "Go on (Alt+Right).", l.Next),
	}
	b.next.IconPlacement = widget.ButtonIconTrailingText
	head := container.NewBorder(nil, nil, nil, container.NewHBox(
		b.hint, b.solution, b.back, b.next,
		button("Back to the stage", theme.ViewFullScreenIcon(), "Hide the controls again (Escape).",
			l.backToStage).AsPrimary(),
		button("Close", theme.CancelIcon(), "Go back to your own work.", l.host.Close),
	), b.title)
	side := 2 * theme.InnerPadding()
	words := container.New(layout.NewCustomPaddedLayout(0, theme.Padding(), side, side),
		container.New(threeLines{}, b.caption))
	top := container.New(layout.NewCustomPaddedLayout(theme.Padding(), 0, side/2, side/2), head)
	b.content = container.NewStack(widgets.NewTint(), widgets.Flush(widget.NewSeparator(), top, words))
	return b
}

func (b *bar) show() {
	l, s := b.lesson, b.lesson.step()
	b.title.SetText(fmt.Sprintf("%s: step %d of %d", widgets.Excerpt(l.Title, 200), l.at+1, len(l.Steps)))
	said := s.words(play, true)
	if s.task == nil && s.Outcome.Result != nil {
		said = said[1:] // the tab's headline has the verdict
	}
	b.caption.largest = float64(theme.Size(theme.SizeNameSubHeadingText))
	b.caption.set(text{said, l.playback.stage.frame})
	b.hint.Hidden, b.solution.Hidden = s.Hint == "", s.Solution == ""
	b.back.DisableBecause(view.When(l.at == 0, "This is the first step."))
	b.next.DisableBecause(view.When(l.Finished(), "This is the last step."))
	b.content.Refresh()
}

// threeLines is as high at every step, so that the tabs do not jump. A longer text scrolls.
type threeLines struct{}

func (threeLines) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, 3*1.36*theme.Size(theme.SizeNameSubHeadingText))
}

func (threeLines) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }
