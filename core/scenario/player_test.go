package scenario

import (
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/view"
)

func TestACopyHasABankOfItsOwnAndTheStoryWaits(t *testing.T) {
	for _, scheme := range []string{"standard", "paper"} {
		send := "http send /transfer --scheme " + scheme + " -d '" + bank.ExampleTransfer + "'"
		player := start(t, &Scenario{Steps: []Step{{Run: send}, {Run: send}}})
		if _, err := player.Next(t.Context(), true); err != nil {
			t.Fatal(err)
		}
		clock := player.Scratch.Env.Server.Clock()
		paused := clock.Now()
		student, err := player.Scratch.Copy(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer student.Close()
		for _, try := range []struct {
			line, outcome string
			checking      int64
		}{{"http replay 1", "409 replay", 990}, {send, "200 OK", 980}, {"http replay 1 --after 1h", "401 stale", 980}} {
			a, _ := ParseLine(try.line)
			o := command.Run(t.Context(), student.Env, a)
			if o.Err != nil {
				t.Fatal(o.Err)
			}
			if got := o.Result.(*httpcmd.Delivery).Responses[0]; got.Outcome() != try.outcome ||
				got.After.Checking != try.checking {
				t.Errorf("%s: %s: %s", scheme, try.line, got.Sentence())
			}
		}
		if moved := clock.Now().Sub(paused); moved != 0 {
			t.Errorf("between steps, the story's clock moved by %v", moved)
		}
		played, err := player.Next(t.Context(), true)
		if err != nil {
			t.Fatal(err)
		}
		if got := played.Outcome.Result.(*httpcmd.Delivery).Balances.Checking; got != 980 {
			t.Errorf("after the story's two transfers, checking holds %d", got)
		}
		if moved := clock.Now().Sub(paused); moved <= 0 || moved >= time.Hour {
			t.Errorf("during a step, the story's clock moved by %v", moved)
		}
	}
}

func TestAStepsDrillsAreJudgedAlone(t *testing.T) {
	player := start(t, &Scenario{Steps: []Step{{Run: "http drill --scheme paper --only late-replay"}}})
	played, err := player.Next(t.Context(), true)
	if err != nil {
		t.Fatal(err)
	}
	if v := played.Outcome.Result.View(); v.Verdict != view.Good {
		t.Errorf("in a step: %v, %s", v.Verdict, v.Sentence)
	}
	env := action.NewEnv(nil)
	defer env.Close()
	if v := command.Run(t.Context(), env, played.Outcome.Action).Result.View(); v.Verdict != view.Open {
		t.Errorf("on its own: %v, %s", v.Verdict, v.Sentence)
	}
}
