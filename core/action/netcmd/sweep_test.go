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
	"github.com/trustbench/trustbench/internal/files"
)

func parsed[A any](t *testing.T, args ...string) *A {
	t.Helper()
	command := new(A)
	if _, err := kong.Must(command).Parse(args); err != nil {
		t.Fatal(err)
	}
	return command
}

func resultOf[R action.Result](t *testing.T, a action.Action) R {
	t.Helper()
	result, err := a.(*netcmd.Sweep).Run(t.Context(), &action.Env{Files: files.Host{}, Progress: func(string, int64, int64) {}})
	r, ok := result.(R)
	if err != nil || !ok {
		t.Fatalf("got %T, %v", result, err)
	}
	return r
}

func TestASweepSumsUpWhatGenerateAndElectGive(t *testing.T) {
	var messages, ticks []float64
	for _, seed := range []string{"7", "8"} {
		file := filepath.Join(t.TempDir(), "net.graphml")
		resultOf[*netcmd.GenerateResult](t, parsed[netcmd.Generate](t, "rooms", "--nodes=60", "--seed", seed, "--out", file))
		r := resultOf[*netcmd.ElectResult](t, parsed[netcmd.Elect](t, file, "--seed", seed))
		messages, ticks = append(messages, float64(r.Messages)), append(ticks, float64(r.Ticks))
	}
	sweep := resultOf[*netcmd.SweepResult](t, parsed[netcmd.Sweep](t, "rooms", "--nodes=30,60", "--runs=2", "--seed=7"))
	half, full := sweep.Rows[0], sweep.Rows[1]
	for name, pair := range map[string][2]float64{
		"mean messages":     {full.Messages.Mean, (messages[0] + messages[1]) / 2},
		"their spread":      {full.Messages.SD, math.Abs(messages[0]-messages[1]) / math.Sqrt2},
		"longest run":       {full.Ticks.Max, max(ticks[0], ticks[1])},
		"time exponent":     {*sweep.TimeExponent, math.Log2(full.Ticks.Mean / half.Ticks.Mean)},
		"messages exponent": {*sweep.MessagesExponent, math.Log2(full.Messages.Mean / half.Messages.Mean)},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
	if line := sweep.View().Charts[1].Series[2].Points; line[1].Y != 2*half.Messages.Mean {
		t.Errorf("the paper's line is %v, and should double from %v", line, half.Messages.Mean)
	}
}

func TestTrialsStopWhenCancelled(t *testing.T) {
	for _, a := range []action.Action{parsed[netcmd.Sweep](t, "rooms", "--runs=1000"), parsed[netcmd.Rank](t, "sample:rooms")} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := a.Run(ctx, &action.Env{Progress: func(_ string, done, _ int64) {
			if done > 0 {
				cancel()
			}
		}})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%T: got %v", a, err)
		}
	}
}
