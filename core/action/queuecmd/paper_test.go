package queuecmd

import (
	"math"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling"
)

func TestDefaultsAreThePapers(t *testing.T) {
	if got := scheduling.Setup(*parseAction(t, "paper").(*Paper)); got != scheduling.PaperSetup() {
		t.Errorf("got %+v, want %+v", got, scheduling.PaperSetup())
	}
}

// With no levels and no timeout, the nth request served has waited n turns,
// until that reaches the number of places.
func TestWaitsChartFollowsTheClosedForm(t *testing.T) {
	paper := Paper(scheduling.PaperSetup())
	paper.LevelWeight, paper.Timeout, paper.Capacity, paper.Duration = 0, 0, 20, time.Second
	result, err := paper.Run(t.Context(), &action.Env{Progress: func(string, int64, int64) {}})
	if err != nil {
		t.Fatal(err)
	}
	points := 0
	for _, series := range result.View().Charts[1].Series {
		for _, p := range series.Points {
			if points++; math.Abs(p.Y-min(1000*p.X, 200)) > 1e-6 {
				t.Errorf("%s waited %v ms at %v s", series.Name, p.Y, p.X)
			}
		}
	}
	if points != 99 {
		t.Errorf("%d points for 99 turns", points)
	}
}
