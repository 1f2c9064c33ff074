package queuecmd

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/trustbench/trustbench/core/view"
)

// An Estimate is a mean over seeds, with its 95% confidence interval.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// estimate returns Student's interval for a figure that lies from 0 to most.
// NaN stands for a run without the figure; with fewer than two left, it returns nil.
func estimate[T any](runs []T, most float64, figure func(T) float64) *Estimate {
	values := make([]float64, len(runs))
	for i, run := range runs {
		values[i] = figure(run)
	}
	if values = slices.DeleteFunc(values, math.IsNaN); len(values) < 2 {
		return nil
	}
	if slices.Min(values) == slices.Max(values) {
		return &Estimate{values[0], values[0], values[0]} // without the rounding error of a sum
	}
	n := float64(len(values))
	mean, deviation := stat.MeanStdDev(values, nil)
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * stat.StdErr(deviation, n)
	return &Estimate{Mean: mean, Low: max(0, mean-margin), High: min(most, mean+margin)}
}

// text writes "mean (low to high)", or less where that says the same.
func (e *Estimate) text(format func(float64) string) string {
	switch {
	case e == nil:
		return "-"
	case format(e.Low) == format(e.High):
		return format(e.Mean)
	}
	return fmt.Sprintf("%s (%s to %s)", format(e.Mean), format(e.Low), format(e.High))
}

func intervalNote(runs int) string {
	return fmt.Sprintf("Each figure is the mean of %s, with its 95%% confidence interval in brackets.", view.Count(runs, "seed"))
}
