package queuecmd

import (
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
)

// countsChart keeps a colour for each class and a style of line for each fate.
func (r *PaperResult) countsChart(timeline []scheduling.Sample) chart.Chart {
	c := chart.Chart{Title: "Outcomes", X: r.timeAxis(), Y: chart.Axis{Label: "Requests", Max: 10}}
	for class, named := range scheduling.PaperClasses() {
		served := chart.Series{Name: named.Name + ", served", Colour: class + 1}
		timedOut := chart.Series{Name: named.Name + ", timed out", Colour: class + 1, Style: chart.Dashed}
		for _, s := range timeline {
			served.Points = append(served.Points, chart.Point{X: s.Time.Seconds(), Y: float64(s.Counts[class].Served)})
			timedOut.Points = append(timedOut.Points, chart.Point{X: s.Time.Seconds(), Y: float64(s.Counts[class].TimedOut)})
		}
		c.Series = append(c.Series, served, timedOut)
	}
	if r.Experiment.Setup().IsPaper() {
		c.Series = append(c.Series, table1Dots())
	}
	return c
}

// table1Dots marks where the paper's lines would end.
func table1Dots() chart.Series {
	dots := chart.Series{Name: "in the paper", Colour: grey, Style: chart.Dots}
	end := scheduling.PaperSetup().Duration.Seconds()
	for _, counts := range scheduling.Table1() {
		dots.Points = append(dots.Points,
			chart.Point{X: end, Y: float64(counts.Served)}, chart.Point{X: end, Y: float64(counts.TimedOut)})
	}
	return dots
}

// waitsChart shows the mean wait of those served between one sample and the next.
func (r *PaperResult) waitsChart(timeline []scheduling.Sample) chart.Chart {
	c := chart.Chart{Title: "Wait of those served", X: r.timeAxis(), Y: chart.Axis{Label: "Mean wait (ms)"}}
	c.Y.Max = 1.1 * scheduling.Milliseconds(min(r.Experiment.Setup().Timeout, r.Experiment.Setup().Duration))
	styles := [...]chart.Style{scheduling.High: chart.Line, scheduling.Low: chart.Dashed}
	for class, named := range scheduling.PaperClasses() {
		series := chart.Series{Name: named.Name, Colour: class + 1, Style: styles[class]}
		var servedBefore, waitedBefore float64
		for _, s := range timeline {
			served := float64(s.Counts[class].Served)
			waited := served * s.Waits[class].Mean
			if served > servedBefore {
				mean := (waited - waitedBefore) / (served - servedBefore)
				series.Points = append(series.Points, chart.Point{X: s.Time.Seconds(), Y: mean})
			}
			servedBefore, waitedBefore = served, waited
		}
		c.Series = append(c.Series, series)
	}
	return c
}

// timeAxis spans the whole experiment, so that it stands still while lines grow.
func (r *PaperResult) timeAxis() chart.Axis {
	return chart.Axis{Label: "Simulated time (s)", Max: r.Experiment.Setup().Duration.Seconds()}
}
