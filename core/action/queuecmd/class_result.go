package queuecmd

import (
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// ClassResult is what became of one class.
type ClassResult struct {
	scheduling.Counts
	ServedShare float64          `json:"served_share"` // of those that arrived
	Wait        scheduling.Waits `json:"wait_ms"`
}

func newClassResult(counts scheduling.Counts, waits scheduling.Waits) ClassResult {
	return ClassResult{counts, counts.ServedShare(), waits}
}

func waitCell(ms float64) view.Cell { return view.Number(ms, stage.ThreeDigits(ms)) }

func waitColumns() []view.Column {
	return []view.Column{view.Figures("Mean ms"), view.Figures("p50 ms"), view.Figures("p99 ms")}
}

func (c ClassResult) waitCells() []view.Cell {
	if c.Served == 0 {
		return []view.Cell{view.Missing(), view.Missing(), view.Missing()}
	}
	return []view.Cell{waitCell(c.Wait.Mean), waitCell(c.Wait.P50), waitCell(c.Wait.P99)}
}

// A classRow is a class and its result. A list of them has the highest level first.
type classRow struct {
	name  string
	level float64
	ClassResult
	calls sim.Calls // of a simulation
}

// classTable counts what reached the server, under the name that it is given.
func classTable(what string, rows []classRow) view.Table {
	columns := append([]view.Column{
		view.Words("Class"), view.Figures("Arrived"), view.Figures("Served"), view.Figures("Timed out"),
		view.Figures("Rejected"), view.Figures("Left"), view.Figures("Share served"),
	}, waitColumns()...)
	return view.NewTable(what+", and the wait of those served", columns, rows, func(c classRow) []view.Cell {
		return append([]view.Cell{
			view.Text(c.name), view.Int(c.Arrived), view.Int(c.Served), view.Int(c.TimedOut),
			view.Int(c.Rejected), view.Int(c.Left), shareCell(c.Served, c.Arrived),
		}, c.waitCells()...)
	})
}

func shareCell(part, whole int) view.Cell {
	if whole == 0 {
		return view.Missing()
	}
	return view.Share(float64(part) / float64(whole))
}

// withRequests leaves out the classes that have had none.
func withRequests(rows []classRow) []classRow {
	return slices.DeleteFunc(slices.Clone(rows), func(c classRow) bool { return c.Arrived == 0 })
}

// estimateCell shows a mean with its interval.
func estimateCell(e *trial.Estimate, cell func(float64) view.Cell) view.Cell {
	if e == nil {
		return view.Missing()
	}
	return cell(e.Mean).Within(cell(e.Low), cell(e.High))
}
