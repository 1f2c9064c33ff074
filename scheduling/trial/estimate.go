package trial

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a mean over seeds, with its 95% confidence interval.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Mean returns Student's interval for a figure that lies from 0 to most.
// NaN stands for a run without the figure; with fewer than two left, it returns nil.
func Mean[T any](runs []T, most float64, figure func(T) float64) *Estimate {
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
