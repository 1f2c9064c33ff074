package queuecmd

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling"
)

// Paper is the action "queue paper": a [scheduling.Setup] as flags.
type Paper struct {
	Seed        uint64        `default:"1" help:"Seed of the coin that makes each request high or low."`
	Capacity    int           `default:"100" help:"Waiting places, all kept full."`
	LevelWeight float64       `default:"0.6" help:"Priority of a high request on arrival, from 0 to 1."`
	WaitWeight  float64       `default:"0.05" help:"Priority gained by each millisecond of waiting, from 0 to 1."`
	Service     time.Duration `default:"10ms" help:"Time to serve one request."`
	Timeout     time.Duration `default:"500ms" help:"Longest wait before a request is dropped; 0 means no limit."`
	Duration    time.Duration `default:"120s" help:"Simulated time to run for."`
}

// Title implements [action.Action].
func (*Paper) Title() string { return "The paper's experiment" }

// Run implements [action.Of].
func (p *Paper) Run(ctx context.Context, env *action.Env) (*PaperResult, error) {
	experiment, err := scheduling.NewExperiment(scheduling.Setup(*p))
	if err != nil {
		return nil, flagError(err)
	}
	for experiment.Step() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		turn := experiment.LastTurn()
		env.Progress("Serving", turn.Number, turn.Of)
	}
	return NewPaperResult(experiment), nil
}
