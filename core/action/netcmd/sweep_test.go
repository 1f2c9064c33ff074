package netcmd_test

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
)

func parsed[A any](t *testing.T, args ...string) *A {
	t.Helper()
	a := new(A)
	if _, err := kong.Must(a).Parse(args); err != nil {
		t.Fatal(err)
	}
	return a
}

func resultOf[R action.Result](t *testing.T, a action.Of[R]) R {
	t.Helper()
	result, err := a.Run(t.Context(), &action.Env{Files: files.Host{}, Progress: func(string, int64, int64) {}})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestASweepSumsUpWhatGenerateAndElectGive(t *testing.T) {
	var messages, ticks []float64
	for _, seed := range []string{"7", "8"} {
		file := filepath.Join(t.TempDir(), "net.graphml")
		resultOf[*netcmd.GenerateResult](t, parsed[netcmd.Generate](t, "rooms", "--nodes=60", "--seed", seed, "--out", file))
		r := resultOf[*netcmd.ElectResult](t, parsed[netcmd.Elect](t, file, "--seed", seed))
		messages, ticks = append(messages, float64(r.Messages)), append(ticks, float64(r.Ticks))
	}
	got := resultOf[*netcmd.SweepResult](t, parsed[netcmd.Sweep](t, "rooms", "--nodes=30,60", "--runs=2", "--seed=7"))
	half, full := got.Rows[0], got.Rows[1]
	for name, pair := range map[string][2]float64{
		"mean messages":     {full.Messages.Mean, (messages[0] + messages[1]) / 2},
		"their spread":      {full.Messages.SD, math.Abs(messages[0]-messages[1]) / math.Sqrt2},
		"longest run":       {full.Ticks.Max, max(ticks[0], ticks[1])},
		"time exponent":     {*got.TimeExponent, math.Log2(full.Ticks.Mean / half.Ticks.Mean)},
		"messages exponent": {*got.MessagesExponent, math.Log2(full.Messages.Mean / half.Messages.Mean)},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
	if line := got.View().Charts[1].Series[2].Points; line[1].Y != 2*half.Messages.Mean {
		t.Errorf("the paper's line is %v, and should double from %v", line, half.Messages.Mean)
	}
}

func TestTrialsStopWhenCancelled(t *testing.T) {
	for _, a := range []action.Action{parsed[netcmd.Sweep](t, "rooms", "--runs=1000"), parsed[netcmd.Rank](t, "sample:rooms")} {
		ctx, cancel := context.WithCancel(t.Context())
		err := command.Run(ctx, &action.Env{Progress: func(_ string, done, _ int64) {
			if done > 0 {
				cancel()
			}
		}}, a).Err
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%T: got %v", a, err)
		}
	}
}
