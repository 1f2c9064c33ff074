package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/ui/widgets"
)

// choose lists the lessons in a column for each lab, each with what it teaches.
func (r *lessonRunner) choose() {
	lessons, err := scenario.Lessons()
	if err != nil {
		r.desk.Fail(err)
		return
	}
	perLab := container.NewGridWithRows(1)
	list := container.NewVBox(perLab)
	box := widgets.NewDialog(r.desk.Window, "Lessons", "Close", container.NewVScroll(list))
	var column *fyne.Container
	for i, lesson := range lessons {
		if i == 0 || lessons[i-1].Lab != lesson.Lab {
			column = container.NewVBox(widgets.Heading(labTitle(lesson.Lab)))
			if lesson.Lab == everyLab {
				list.Add(column)
			} else {
				perLab.Add(column)
			}
		}
		column.Add(newLessonCard(lesson, func() {
			box.Hide()
			r.open(lesson.Name)
		}))
	}
	size := r.desk.Window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.97, min(size.Height*0.97, 48*theme.TextSize())))
	widgets.ShowDialog(r.desk.Window, box)
}

// everyLab is the lab of a lesson that joins them all.
const everyLab = "all"

// newLessonCard returns a button that shows a lesson's title over its summary.
func newLessonCard(lesson *scenario.Scenario, open func()) fyne.CanvasObject {
	text := widget.NewRichText(
		&widget.TextSegment{Text: lesson.Title, Style: widget.RichTextStyle{TextStyle: fyne.TextStyle{Bold: true}}},
		&widget.TextSegment{Text: lesson.Summary},
	)
	text.Wrapping = fyne.TextWrapWord
	card := container.NewStack(widgets.PlainButton("", open), text)
	if lesson.Lab != everyLab {
		card.Add(widget.NewRichText(blankLines(4)...)) // keeps the columns' cards level
	}
	return card
}

func labTitle(name string) string {
	for _, lab := range labs() {
		if lab.name == name {
			return lab.title
		}
	}
	return "All four labs"
}

// blankLines is as high as so many lines of text can be, and shows nothing.
func blankLines(n int) (lines []widget.RichTextSegment) {
	for range n {
		lines = append(lines, &widget.TextSegment{Text: " ", Style: widget.RichTextStyleParagraph})
	}
	return lines
}

func isLesson(name string) bool {
	_, err := scenario.Lesson(name)
	return err == nil
}
