package queuecmd

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/compare"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// fared returns a policy's figures, with an interval of so much on either side of the share.
func fared(share, margin, median, p99 float64) compare.Figures {
	e := compare.Figures{ServedShare: &trial.Estimate{Mean: share, Low: share - margin, High: share + margin}}
	e.Wait.P50, e.Wait.P99 = &trial.Estimate{Mean: median, Low: 0.95 * median, High: 1.05 * median}, &trial.Estimate{Mean: p99, Low: 0.95 * p99, High: 1.05 * p99}
	return e
}

func TestTheSentenceNamesATrade(t *testing.T) {
	for want, figures := range map[string][2]compare.Figures{
		"it is a trade: fifo serves more (99.4% against 98.2%), and adaptive sooner (median 20 against 150 ms)": {
			fared(0.994, 0.005, 150, 480), fared(0.982, 0.005, 20, 470),
		},
		"it is a trade: fifo serves more (49.0% against 44.0%), and adaptive sooner (median 3 against 492 ms)": {
			fared(0.49, 0.001, 492, 500), fared(0.44, 0.001, 3, 400),
		},
		"it is a trade: fifo serves more (99.4% against 99.2%), and adaptive has the shorter p99 (200 against 480 ms)": {
			fared(0.994, 0.005, 20, 480), fared(0.992, 0.005, 20, 200),
		},
		"it is a trade: adaptive has the shorter median wait (5 against 30 ms), and fifo the shorter p99 (90 against 400 ms)": {
			fared(1, 0, 30, 90), fared(1, 0, 5, 400),
		},
		"fifo and adaptive do best: fifo serves 99.4% after a median wait of 20 ms, and adaptive 98.2% after 20 ms": {
			fared(0.994, 0.01, 20, 480), fared(0.982, 0.01, 20, 480),
		},
		// Dropping nine in ten is no way to a short wait.
		"adaptive does best: it serves 99.5% after a median wait of 14 ms": {
			fared(0.1, 0.001, 7, 40), fared(0.995, 0.001, 14, 150),
		},
	} {
		of := map[scheduling.Policy]compare.Figures{scheduling.FIFO: figures[0], scheduling.Adaptive: figures[1]}
		if got := describeRanking("all", compare.Rank(func(p scheduling.Policy) compare.Figures { return of[p] })); got != "For all, "+want+"." {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestNoPolicyServesMoreThanOneThatDoesBest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		of := map[scheduling.Policy]compare.Figures{}
		for _, policy := range scheduling.Policies() {
			wait := rapid.SampledFrom([]float64{0, 10, 11, 12, 50, 400})
			of[policy] = fared(float64(rapid.IntRange(970, 1000).Draw(t, "share"))/1000,
				rapid.Float64Range(0, 0.02).Draw(t, "margin"), wait.Draw(t, "median"), wait.Draw(t, "p99"))
		}
		said := describeRanking("all", compare.Rank(func(p scheduling.Policy) compare.Figures { return of[p] }))
		var most float64
		for _, e := range of {
			most = max(most, e.ServedShare.Mean)
		}
		for policy, e := range of {
			if strings.Contains(said, string(policy)+" does best") && e.ServedShare.Mean < most {
				t.Fatalf("%s But another serves %v.", said, most)
			}
		}
		if strings.Contains(said, "%") && !strings.Contains(said, view.Percent(most)) {
			t.Fatalf("%s It leaves out the largest share, %v.", said, most)
		}
	})
}

func TestATraceWithNoRulesIsComparedForAllRequests(t *testing.T) {
	log := fileOf(t, "times.csv", "time_ms,path\n1,/\n2,/\n")
	sentence := answer[*CompareResult](t, "compare --service=fixed:1ms", log).View().Sentence
	if !strings.HasPrefix(sentence, "For all requests, ") {
		t.Error(sentence)
	}
}
