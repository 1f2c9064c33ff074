package marking

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/scenariocmd"
	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/prose"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// showMarks shows a class's marks, which stay in sight while they are saved.
func showMarks(d *desk.Desk, graded *scenariocmd.Graded, suggested string) {
	v := graded.View()
	sentence := widgets.Paragraph(view.Printable(v.Sentence))
	sentence.TextStyle.Bold = true
	verdict := widget.NewIcon(widgets.VerdictMark(v.Verdict))
	head := container.NewVBox(container.NewBorder(nil, nil, verdict, nil, sentence))
	for _, note := range v.Advice(view.Window) {
		head.Add(widgets.Aside(widgets.Excerpt(note, 400)))
	}

	pages := []fyne.CanvasObject{studentsPage(graded.ProblemsFirst()), answersPage(graded.Questions)}
	names, page := widgets.NewPages([]string{"Students", "How many chose each answer"}, pages)
	head.Add(names)
	write := func(ctx context.Context, w io.Writer) error { return report.WriteCSV(ctx, w, graded.Table()) }

	box := dialog.NewCustomWithoutButtons("The marks", widgets.Between(head, page, nil), d.Window)
	box.SetButtons([]fyne.CanvasObject{
		widgets.PlainButton("Close", box.Hide),
		widgets.PlainButton("Save as CSV…", func() { d.Export("Save the marks", suggested, write) }).AsPrimary(),
	})
	size := d.Window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.9, size.Height*0.9))
	widgets.ShowDialog(d.Window, box)
}

// studentsPage lists the students, over what became of the steps of one.
func studentsPage(students []homework.Student) fyne.CanvasObject {
	columns := []view.Column{
		view.Words("Name"), view.Figures("Score"), view.Figures("Out of"), view.Words("File"), view.Words("Problem"),
	}
	short := func(text string) view.Cell { return view.Text(widgets.Excerpt(text, 32)) }
	table, steps := widgets.NewTable(), widgets.Paragraph("Click a heading to sort, or a student to see each step.")
	table.Set(view.NewTable("", columns, students, func(s homework.Student) []view.Cell {
		return []view.Cell{short(s.Name), view.Int(s.Score), view.Int(s.OutOf), short(s.File), view.Text(s.Problem)}
	}))
	table.OnRow = func(i int) {
		table.Marked = func(row int) bool { return row == i }
		table.Refresh()
		steps.SetText(stepsOf(students[i]))
	}
	split := container.NewVSplit(table, container.NewVScroll(steps))
	split.Offset = 0.72
	return split
}

func stepsOf(s homework.Student) string {
	var lines []string
	if s.Problem != "" {
		lines = append(lines, view.Capital(s.Problem))
	}
	for _, mark := range s.Steps {
		line := fmt.Sprintf("Step %d, %s: %s", mark.Step, mark.Kind, view.Count(mark.Points, "point"))
		if mark.Choice > 0 {
			line += fmt.Sprintf(" · chose %d", mark.Choice)
		}
		line += view.When(mark.Run != "", " · "+mark.Run) + view.When(mark.Detail != "", " · "+mark.Detail)
		lines = append(lines, line)
	}
	for i, line := range lines {
		lines[i] = widgets.Excerpt(line, 600)
	}
	return strings.Join(lines, "\n")
}

// answersPage shows each question with a bar for each of its choices.
func answersPage(questions []homework.Question) fyne.CanvasObject {
	page := container.NewVBox()
	if len(questions) == 0 {
		page.Add(widgets.Paragraph("This lesson has no question with choices."))
	}
	for _, q := range questions {
		page.Add(widgets.Heading(widgets.Excerpt(fmt.Sprintf("Step %d: %s", q.Step, prose.Plain(q.Ask)), 200)))
		choices, class := append(slices.Clone(q.Choices), homework.Choice{Text: "No answer", Count: q.Unanswered}), 0
		for _, choice := range choices {
			class += choice.Count
		}
		for i, choice := range choices {
			text := &widget.Label{Text: view.Printable(prose.Plain(choice.Text)), Truncation: fyne.TextTruncateEllipsis}
			if i+1 == q.Answer {
				text.Text, text.Importance = text.Text+" (right)", widget.SuccessImportance
			}
			count := &widget.Label{Text: view.Figure(choice.Count), Alignment: fyne.TextAlignTrailing}
			bar := &widget.ProgressBar{Max: float64(class), Value: float64(choice.Count)}
			bar.TextFormatter = func() string { return "" } // text is legible only over the part that is filled
			page.Add(widgets.Columns([]float32{24, 4, 24}, text, count, container.NewPadded(bar)))
		}
	}
	return container.NewVScroll(page)
}
