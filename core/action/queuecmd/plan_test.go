package queuecmd

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/alecthomas/kong"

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

func run(ctx context.Context, env *action.Env, a action.Action) (action.Result, error) {
	switch a := a.(type) {
	case *Paper:
		return a.Run(ctx, env)
	case *Sim:
		return a.Run(ctx, env)
	case *Replay:
		return a.Run(ctx, env)
	case *Compare:
		return a.Run(ctx, env)
	}
	return a.(*Plan).Run(ctx, env)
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
		if _, err := run(ctx, &action.Env{Progress: func(string, int64, int64) { cancel() }}, endless); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, want it cancelled", args[0], err)
		}
		cancel()
	}
}
