package queue

import (
	"fmt"
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
)

// mostWorkAFrame bounds the requests that one frame may serve or drop.
const mostWorkAFrame = 100_000

// paperFeed is the paper's experiment.
type paperFeed struct {
	experiment *scheduling.Experiment
	owed       time.Duration // has passed, but is too short for a turn
}

func (f *paperFeed) state() state {
	e, setup := f.experiment, f.experiment.Setup()
	s := state{now: e.LastTurn().Time, leader: e.Leader(), waiting: e.Waiting, config: scheduling.Config{
		Policy: scheduling.Paper, Weights: setup.Weights(), Capacity: setup.Capacity, Timeout: setup.Timeout,
	}}
	s.reason.Criterion = scheduling.ByPriority
	for class, counts := range e.Sample().Counts {
		s.classes = append(s.classes, classState{scheduling.PaperClasses()[class], counts})
	}
	return s
}

func (f *paperFeed) advance(by time.Duration, followed *selection) error {
	turn, work := f.experiment.Setup().Service, 0
	for f.owed += by; f.owed >= turn && !f.done() && work < mostWorkAFrame; f.owed -= turn {
		f.step(followed)
		work += 1 + f.experiment.LastTurn().TimedOut
	}
	f.owed %= turn
	return nil
}

func (f *paperFeed) step(followed *selection) {
	e := f.experiment
	if !e.Step() || !followed.followed() {
		return
	}
	last := e.LastTurn()
	if limit := e.Setup().Timeout; limit > 0 && last.Time-followed.Arrived > limit {
		followed.leave(scheduling.TimedOut, last.Time)
	} else if last.Served == followed.request {
		followed.leave(scheduling.Served, last.Time)
	}
}

func (f *paperFeed) done() bool { return f.experiment.Done() }

func (f *paperFeed) length() time.Duration { return f.experiment.Setup().Duration }

func (f *paperFeed) view() view.View { return queuecmd.NewPaperResult(f.experiment).View() }

func (f *paperFeed) latest() string {
	last := f.experiment.LastTurn()
	if last.Number == 0 {
		return "The queue is full, and will be kept full. Press Run to see who is served."
	}
	text := fmt.Sprintf("Turn %s: %s timed out", view.Figure(last.Number), view.Count(last.TimedOut, "request"))
	if last.Served.Number == 0 {
		return text + ", and none was left to serve."
	}
	return text + fmt.Sprintf(", and %s request %s was served after %s.", scheduling.PaperClasses()[last.Served.Class].Name,
		view.Figure(last.Served.Number), inMilliseconds(last.Time-last.Served.Arrived))
}
