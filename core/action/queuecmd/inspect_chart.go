package queuecmd

import (
	"cmp"
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

// arrivalsChart draws the rate of requests over time.
func arrivalsChart(t *trace.Trace) (chart.Chart, error) {
	source, err := t.Play(trace.Playback{Speed: 1, Service: sim.Service{Distribution: sim.Fixed, Mean: 1}})
	if err != nil {
		return chart.Chart{}, err
	}
	length := cmp.Or(t.Length(1), time.Second)
	width := min(stepWidth(length, t.Grain), length)
	// The last step takes in the remainder, which alone would be too short to give a rate.
	counts := make([]int, length/width)
	for arrival, ok := source.Next(); ok; arrival, ok = source.Next() {
		counts[min(int(arrival.At/width), len(counts)-1)]++
	}
	unit, label := time.Second, "Seconds"
	switch {
	case length > 10*time.Hour:
		unit, label = time.Hour, "Hours"
	case length > 10*time.Minute:
		unit, label = time.Minute, "Minutes"
	}
	var points []chart.Point
	for i, count := range counts {
		from, took := time.Duration(i)*width, width
		if i == len(counts)-1 {
			took = length - from
		}
		points = append(points, chart.Point{X: float64(from) / float64(unit), Y: float64(count) / took.Seconds()})
	}
	points = append(points, chart.Point{X: float64(length) / float64(unit), Y: points[len(points)-1].Y})
	return chart.Chart{
		Title:  "Arrivals" + view.When(len(counts) > 1, ", in steps of "+view.Span(width)),
		Series: []chart.Series{{Style: chart.Steps, Points: points}},
		X:      chart.Axis{Label: label + " after " + clockTime(t.Start())}, Y: chart.Axis{Label: "Requests a second"},
	}, nil
}

// stepWidth returns a round time, no shorter than a second or than the grain of the stamps.
func stepWidth(length, grain time.Duration) time.Duration {
	const mostSteps = 120
	round := max(grain, time.Second)
	for _, coarser := range []time.Duration{10 * time.Second, time.Minute, 10 * time.Minute, time.Hour} {
		if length/mostSteps >= coarser {
			round = max(round, coarser)
		}
	}
	return (length/mostSteps/round + 1) * round
}
