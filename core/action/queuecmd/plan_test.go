package queuecmd

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/alecthomas/kong"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/action"
)

func parseAction(t *testing.T, args ...string) action.Action {
	t.Helper()
	parsed, err := kong.Must(new(Commands)).Parse(args)
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Selected().Target.Addr().Interface().(action.Action)
}

func TestLeastFindsTheThreshold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		most, needed := rapid.IntRange(1, 300).Draw(t, "most"), rapid.IntRange(1, 300).Draw(t, "needed")
		tried := map[int]bool{}
		got, _ := least(most, func(count int) (bool, error) {
			if tried[count] || count < 1 || count > most {
				t.Fatalf("tried %d after %v", count, tried)
			}
			tried[count] = true
			return count >= needed, nil
		})
		if (got == nil) != (needed > most) || got != nil && *got != needed {
			t.Fatalf("got %v after trying %v", got, tried)
		}
	})
}

// Tables of Student's t have 2.776 for 4 degrees of freedom.
func TestEstimateIsStudentsInterval(t *testing.T) {
	e := estimate([]float64{1, 2, math.NaN(), 3, 4, 5}, math.Inf(1), func(v float64) float64 { return v })
	if margin := 2.776 * math.Sqrt(2.5/5); e.Mean != 3 || math.Abs(e.High-3-margin) > 1e-3 || math.Abs(3-e.Low-margin) > 1e-3 {
		t.Errorf("got %+v, want 3 ± %v", e, margin)
	}
}

// In M/M/4 at 280 a second, Erlang C is 0.4287, and a wait is longer than t
// with probability C·exp(−120t).
func TestPlanAgreesWithErlangC(t *testing.T) {
	plan := parseAction(t, "plan", "--class=all:0:280", "--service=exp:10ms", "--capacity=0", "--timeout=0", "--goal=p95=30ms,mean=5ms")
	result, err := plan.(*Plan).Run(t.Context(), &action.Env{Progress: func(string, int64, int64) {}})
	if err != nil {
		t.Fatal(err)
	}
	r := result
	if r.Workers == nil || *r.Workers != 4 {
		t.Fatalf("got %+v, want 4 workers", r)
	}
	for name, want := range map[string]float64{"mean": 3.572, "p95": 1000 * math.Log(0.4287/0.05) / 120} {
		if got := r.Rows[3].Figures[name]; got.Low > want || got.High < want || got.High-got.Low > want/3 {
			t.Errorf("%s is %+v, want it close around %v", name, got, want)
		}
	}
}

func TestCancellingStopsASimulation(t *testing.T) {
	const load = "--class=all:0:1e9"
	for _, args := range [][]string{{"paper"}, {"sim", load}, {"compare", load}, {"plan", load, "--goal=p99=1s"}} {
		ctx, cancel := context.WithCancel(t.Context())
		endless := parseAction(t, append(args, "--duration=1000h")...)
		if _, err := endless.Run(ctx, &action.Env{Progress: func(string, int64, int64) { cancel() }}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, want it cancelled", args[0], err)
		}
		cancel()
	}
}
