package queuecmd

import (
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// PaperResult is how the paper's experiment stands, at its end or on the way.
type PaperResult struct {
	Seed    uint64                     `json:"seed"`
	Served  int                        `json:"served"`
	Classes ByClass[ClassResult]       `json:"classes"`
	Table1  ByClass[scheduling.Counts] `json:"table1"` // as the paper prints it

	// Experiment is the engine, for a view of who is still waiting.
	Experiment *scheduling.Experiment `json:"-"`
}

// ByClass has a value for each of the paper's classes.
type ByClass[T any] struct {
	High T `json:"high"`
	Low  T `json:"low"`
}

// NewPaperResult sums up an experiment as far as it has run.
func NewPaperResult(e *scheduling.Experiment) *PaperResult {
	now, table1 := e.Sample(), scheduling.Table1()
	result := func(class int) ClassResult {
		return newClassResult(now.Counts[class], now.Waits[class])
	}
	return &PaperResult{
		Seed:       e.Setup().Seed,
		Served:     now.Counts[scheduling.High].Served + now.Counts[scheduling.Low].Served,
		Classes:    ByClass[ClassResult]{result(scheduling.High), result(scheduling.Low)},
		Table1:     ByClass[scheduling.Counts]{table1[scheduling.High], table1[scheduling.Low]},
		Experiment: e,
	}
}

// View implements [action.Result].
func (r *PaperResult) View() view.View {
	timeline := r.Experiment.Timeline()
	setup := r.Experiment.Setup()
	verdict, why := judge(r.rows(), requests())
	return view.View{
		Verdict:  verdict,
		Sentence: strings.Join(append([]string{r.sentence()}, why...), " "), // a match with Table 1 is no good news
		Basis: []string{
			view.Count(setup.Capacity, "place") + " kept full for " + view.Span(setup.Duration),
			"service time " + view.Span(setup.Service), fmt.Sprint("seed ", setup.Seed),
		},
		Notes:  r.notes(),
		Tables: []view.Table{r.countsTable(), r.waitsTable()},
		Charts: []chart.Chart{r.countsChart(timeline), r.waitsChart(timeline)},
		Stages: picture(func() stage.State { return stage.OfExperiment(r.Experiment, 0) }),
	}
}

func (r *PaperResult) rows() []classRow {
	return []classRow{{name: "high", level: 1, ClassResult: r.Classes.High}, {name: "low", ClassResult: r.Classes.Low}}
}

func (r *PaperResult) sentence() string {
	shares := func(high, low scheduling.Counts) (string, string) {
		return view.Percent(high.ServedShare()), view.Percent(low.ServedShare())
	}
	high, low := shares(r.Classes.High.Counts, r.Classes.Low.Counts)
	sentence := fmt.Sprintf("%s of high requests were served, and %s of low", high, low)
	if !r.Experiment.Setup().IsPaper() {
		return sentence + "."
	}
	high, low = shares(r.Table1.High, r.Table1.Low)
	return fmt.Sprintf("%s; Table 1 has %s and %s.", sentence, high, low)
}

func (r *PaperResult) notes() []string {
	setup := r.Experiment.Setup()
	notes := []string{HeadStart(setup)}
	if !setup.IsPaper() {
		notes = append(notes, "Table 1 was made with other settings than this run.")
	}
	return notes
}

// HeadStart says in a sentence what the weights do for a high request.
func HeadStart(setup scheduling.Setup) string {
	switch {
	case setup.LevelWeight == 0:
		return "Level counts for nothing, so the oldest request goes first."
	case setup.WaitWeight == 0:
		return "Waiting counts for nothing, so high always goes before low."
	}
	return fmt.Sprintf("A high request's level is worth %.4g ms of waiting.", setup.LevelWeight/setup.WaitWeight)
}

// countsTable sets each class's counts above the paper's.
func (r *PaperResult) countsTable() view.Table {
	type row struct {
		name string
		scheduling.Counts
	}
	rows := []row{
		{"High, this run", r.Classes.High.Counts}, {"High, Table 1", r.Table1.High},
		{"Low, this run", r.Classes.Low.Counts}, {"Low, Table 1", r.Table1.Low},
	}
	columns := []view.Column{
		view.Words("Class"), view.Figures("Arrived"), view.Figures("Served"), view.Figures("Timed out"), view.Figures("Left"),
	}
	return view.NewTable("Requests", columns, rows, func(c row) []view.Cell {
		return []view.Cell{view.Text(c.name), view.Int(c.Arrived), view.Int(c.Served), view.Int(c.TimedOut), view.Int(c.Left)}
	})
}

func (r *PaperResult) waitsTable() view.Table {
	columns := append([]view.Column{view.Words("Class")}, waitColumns()...)
	rows := []classRow{{name: "High", ClassResult: r.Classes.High}, {name: "Low", ClassResult: r.Classes.Low}}
	return view.NewTable("Wait of those served", columns, rows, func(c classRow) []view.Cell {
		return append([]view.Cell{view.Text(c.name)}, c.waitCells()...)
	})
}
