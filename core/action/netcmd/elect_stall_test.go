package netcmd

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
)

func TestAStalledVoteShowsItsTickAndCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	env := &action.Env{Progress: func(what string, _, _ int64) {
		if strings.HasSuffix(what, "stalling the vote, at tick 1,000") {
			stop()
		}
	}}
	elect := Elect{
		Source: Source{File: "sample:rooms", Weights: election.Weights{Trust: 1}},
		Rules:  election.Paper, Attack: []string{"r1=stall"},
	}
	if _, err := elect.Run(ctx, env); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancelled run", err)
	}
}
