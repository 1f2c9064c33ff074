package queuecmd

import (
	"testing"
	"time"
)

func TestASparseLoadIsChartedWithFewerPoints(t *testing.T) {
	flags := parseAction(t, "sim", "--class=all:1:20", "--duration=120s").(*Sim)
	load, err := flags.Load()
	if err != nil {
		t.Fatal(err)
	}
	for requests, want := range map[int]int{0: 120, 5: 12, 2000: 20, 1_000_000: 120} {
		load.Summary.TraceSummary = nil
		if requests > 0 {
			load.Summary.TraceSummary = &TraceSummary{TraceFacts: TraceFacts{Requests: requests}}
		}
		simulator, err := load.Charted(flags.Settings(load), 1)
		if err != nil {
			t.Fatal(err)
		}
		simulator.AdvanceTo(2 * time.Minute)
		if got := len(NewSimResult(simulator, load, 1).View().Charts[0].Series[0].Points); got != want {
			t.Errorf("%d requests give %d points, want %d", requests, got, want)
		}
	}
}
