package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/ui/widgets"
)

// chooseLesson lists the lessons by lab, each with what it teaches.
func (s *Shell) chooseLesson() {
	lessons, err := scenario.Lessons()
	if err != nil {
		s.own.desk.Fail(err)
		return
	}
	list := container.New(layout.NewFormLayout())
	box := dialog.NewCustom(lang.L("Lessons"), lang.L("Close"), container.NewVScroll(list), s.window)
	for i, lesson := range lessons {
		if i == 0 || lessons[i-1].Lab != lesson.Lab {
			list.Add(widgets.Heading(labTitle(lesson.Lab)))
			list.Add(widget.NewLabel(""))
		}
		list.Add(&widget.Button{Text: lesson.Title, Alignment: widget.ButtonAlignLeading, OnTapped: func() {
			box.Hide()
			s.openLesson(lesson.Name)
		}})
		list.Add(&widget.Label{Text: lesson.Summary, Truncation: fyne.TextTruncateEllipsis})
	}
	size := s.window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.85, min(size.Height*0.95, list.MinSize().Height+130)))
	box.Show()
}

func labTitle(name string) string {
	for _, lab := range labs() {
		if lab.name == name {
			return lab.title
		}
	}
	return lang.L("All four labs")
}
