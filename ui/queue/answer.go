package queue

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// mostCharts is as many as an answer's page has room for. The rest are in the details.
const mostCharts = 2

// An answerPage shows the answer to a question: its table beside its charts, over its notes.
type answerPage struct {
	item     *container.TabItem
	question *question
	prompt   string // the headline until there is an answer

	body    *fyne.Container
	table   *widgets.Table
	outcome command.Outcome
	view    view.View
	line    []string // the command that gave the view; nil until one has
}

func newAnswerPage(q *question, title, prompt, about string) *answerPage {
	p := &answerPage{question: q, prompt: prompt, table: widgets.NewTable()}
	p.body = container.NewStack(container.NewPadded(widgets.Paragraph(about)))
	p.item = container.NewTabItem(title, p.body)
	return p
}

func (p *answerPage) show(line []string, outcome command.Outcome) {
	v := outcome.Result.View()
	p.line, p.outcome, p.view = line, outcome, v
	var table view.Table
	if len(v.Tables) > 0 {
		table = v.Tables[0]
	}
	p.table.Set(table)
	charts := container.NewGridWithColumns(1)
	for _, c := range v.Charts[:min(len(v.Charts), mostCharts)] {
		charts.Add(widgets.NewChart(c))
	}
	notes := widgets.Paragraph(view.Printable(strings.Join(v.Notes, " ")))
	notes.SizeName = theme.SizeNameCaptionText
	split := container.NewHSplit(container.NewBorder(nil, notes, nil, nil, p.table), charts)
	split.Offset = 0.68
	p.body.Objects = []fyne.CanvasObject{split}
	p.body.Refresh()
}
