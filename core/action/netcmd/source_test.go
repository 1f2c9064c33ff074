package netcmd_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/netsim/election"
)

func TestTheWeightsFlagDefaultsToTheLabsWeights(t *testing.T) {
	var source netcmd.Source
	if _, err := kong.Must(&source).Parse([]string{"sample:rooms"}); err != nil {
		t.Fatal(err)
	}
	if source.Weights != election.DefaultWeights() {
		t.Errorf("got %v, want %v", source.Weights, election.DefaultWeights())
	}
}

func TestLoadStopsBeforeReading(t *testing.T) {
	source := netcmd.Source{File: filepath.Join(t.TempDir(), "net.graphml")}
	env := action.NewEnv(nil)
	if err := os.WriteFile(source.File, []byte("<graphml><graph/></graphml>"), 0o600); err != nil {
		t.Fatal(err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := source.Load(cancelled, env); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}

	if err := os.Truncate(source.File, 1<<30+1); err != nil {
		t.Fatal(err)
	}
	var tooLarge *input.TooLargeError
	if _, err := source.Load(t.Context(), env); !errors.As(err, &tooLarge) {
		t.Errorf("past 1 GiB: %v", err)
	}
}
