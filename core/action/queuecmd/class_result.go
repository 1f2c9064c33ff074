package queuecmd

import (
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/scheduling"
)

// ClassResult is what became of one class.
type ClassResult struct {
	scheduling.Counts
	ServedShare float64          `json:"served_share"` // of those that arrived
	Wait        scheduling.Waits `json:"wait_ms"`
}

func newClassResult(counts scheduling.Counts, waits scheduling.Waits) ClassResult {
	return ClassResult{counts, servedShare(counts), waits}
}

func servedShare(c scheduling.Counts) float64 {
	return float64(c.Served) / float64(max(c.Arrived, 1))
}

// ThreeDigits rounds to the digits that a percentile is good for.
func ThreeDigits(ms float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(ms, 'g', 3, 64), 64)
	return humanize.Commaf(rounded)
}

// waitCells returns the mean, median and 99th percentile for a table.
func (c ClassResult) waitCells() []string {
	if c.Served == 0 {
		return []string{"-", "-", "-"}
	}
	return []string{ThreeDigits(c.Wait.Mean), ThreeDigits(c.Wait.P50), ThreeDigits(c.Wait.P99)}
}
