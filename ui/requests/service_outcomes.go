package requests

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// An outcomeList is a table of a service's drills, beside all that is known of the chosen one.
type outcomeList struct {
	content fyne.CanvasObject
	table   *widgets.Table
	facts   *fyne.Container
	scroll  *container.Scroll
	play    func(drill.Outcome)

	report   *httpcmd.DrillReport
	outcomes []drill.Outcome
	chosen   int
}

func newOutcomeList(play func(drill.Outcome)) *outcomeList {
	l := &outcomeList{table: widgets.NewTable(), facts: container.New(layout.NewFormLayout()), play: play}
	l.table.Marked = func(i int) bool { return i == l.chosen }
	l.table.OnRow = func(i int) {
		l.choose(i)
		l.playChosen()
	}
	l.scroll = container.NewVScroll(l.facts)
	l.content = container.NewHSplit(l.table, l.scroll)
	return l
}

// set lists some of a report's outcomes, and chooses the first.
func (l *outcomeList) set(report *httpcmd.DrillReport, outcomes []drill.Outcome) {
	l.report, l.outcomes = report, outcomes
	columns := []view.Column{view.Words("Result"), view.Words("What")}
	if len(report.Endpoints) > 1 {
		columns = []view.Column{view.Figures("Request"), columns[0], columns[1]}
	}
	l.table.Set(view.NewTable("", columns, outcomes, func(o drill.Outcome) []view.Cell {
		row := []view.Cell{view.Int(o.Request), view.Text(string(o.Verdict)), view.Text(o.Title)}
		if o.Flaw != nil {
			row[1], row[2] = view.Text(report.SeverityAt(o.Request, o.Flaw.Severity)), view.Text(o.Flaw.Problem)
		}
		return row[len(row)-len(columns):]
	}))
	if len(outcomes) > 0 {
		l.choose(0)
	}
}

func (l *outcomeList) choose(i int) {
	l.chosen, l.facts.Objects = i, nil
	facts := l.report.FactsOf(l.outcomes[i])
	if !l.report.Probed && !l.outcomes[i].Blocked {
		notes, remedies := l.report.ServiceAdvice()
		advice := view.View{Notes: notes, Remedies: remedies}.Advice(view.Window)
		facts = slices.Insert(facts, 1, view.Fact{Name: "Note", Value: view.Text(strings.Join(advice, " "))})
	}
	for _, fact := range facts {
		name := widget.NewLabelWithStyle(fact.Name, fyne.TextAlignLeading, fyne.TextStyle{Bold: true})
		l.facts.Objects = append(l.facts.Objects, name, widgets.Paragraph(view.Printable(fact.Value.String())))
	}
	l.facts.Refresh()
	l.scroll.ScrollToTop()
	l.table.Refresh()
}

func (l *outcomeList) playChosen() { l.play(l.outcomes[l.chosen]) }
