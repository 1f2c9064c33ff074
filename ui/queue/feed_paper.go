package queue

import (
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// mostWorkAFrame bounds the requests that one frame may serve or drop.
const mostWorkAFrame = 100_000

// paperFeed is the paper's experiment.
type paperFeed struct {
	experiment *scheduling.Experiment
	owed       time.Duration // has passed, but is too short for a turn
}

func (f *paperFeed) state() state {
	return state{
		State: stage.OfExperiment(f.experiment, f.owed), leader: f.experiment.Leader(),
		reason: scheduling.Reason{Criterion: scheduling.ByPriority},
	}
}

func (f *paperFeed) listen(hear func(sim.Event)) {
	if f.done() {
		return // it may be a result's, which must not keep the page
	}
	stage.Listen(f.experiment, hear)
}

func (f *paperFeed) advance(by time.Duration) error {
	turn, work := f.experiment.Setup().Service, 0
	for f.owed += by; f.owed >= turn && !f.done() && work < mostWorkAFrame; f.owed -= turn {
		f.experiment.Step()
		work += 1 + f.experiment.LastTurn().TimedOut
	}
	f.owed %= turn
	return nil
}

func (f *paperFeed) step() {
	f.owed = 0
	f.experiment.Step()
}

func (f *paperFeed) done() bool { return f.experiment.Done() }

func (f *paperFeed) length() time.Duration { return f.experiment.Setup().Duration }

func (f *paperFeed) key() stage.Key { return stage.Key{scheduling.High, scheduling.Low} }

func (f *paperFeed) view(stage.Key) view.View { return queuecmd.NewPaperResult(f.experiment).View() }
