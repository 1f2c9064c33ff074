package netcmd

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
)

func TestAStalledVoteShowsHowFarItIsAndCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	env := &action.Env{Progress: func(what string, done, total int64) {
		if strings.Contains(what, "stalling the vote") && done == 1000 && total == 2*(21+10)*(5+50) {
			stop()
		}
	}}
	elect := Elect{
		Source: Source{File: "sample:rooms", Weights: election.Weights{Trust: 1}},
		Trials: Trials{Rules: election.Paper}, Disturbances: Disturbances{Attack: []Capture{{Node: "r1", Kind: attack.Stall}}},
	}
	if _, err := elect.Run(ctx, env); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancelled run", err)
	}
}

func TestSandboxRefusesTCP(t *testing.T) {
	elect := Elect{Transport: OverTCP}
	if _, err := elect.Run(t.Context(), &action.Env{Sockets: action.NoSockets{}}); !errors.Is(err, action.ErrNoSockets) {
		t.Errorf("got %v", err)
	}
}

func TestAnElectionRecordsItselfOnlyForAFilm(t *testing.T) {
	for _, filming := range []bool{false, true} {
		env := &action.Env{Filming: filming, Progress: func(string, int64, int64) {}}
		elect := Elect{Source: Source{File: "sample:rooms", Weights: election.DefaultWeights()}}
		r, err := elect.Run(t.Context(), env)
		if err != nil {
			t.Fatal(err)
		}
		if recorded := r.Recording != nil; recorded != filming {
			t.Errorf("filming: %v; recorded: %v", filming, recorded)
		}
	}
}
