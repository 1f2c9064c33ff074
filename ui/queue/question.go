package queue

import (
	"cmp"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
)

// A question is a command that is asked of a synthetic load or a trace.
type question struct {
	command  string
	settings settings // its own
	decides  []string // the source's settings that it has no use for
}

func runsSetting() setting { return setting{flag: "runs", label: "Seeds", kind: whole(""), usual: "5"} }

func compareQuestion() *question {
	return &question{command: "compare", settings: newSettings(runsSetting()), decides: []string{"policy"}}
}

func planQuestion() *question {
	return &question{command: "plan", decides: []string{"policy", "workers"}, settings: newSettings(
		setting{flag: "goal", label: "Goal", kind: anyText("p99=200ms,served=0.999"), text: "p99=200ms,served=0.999"},
		setting{flag: "policy", label: "Policy", kind: policy(), usual: "fifo"},
		setting{flag: "max-workers", label: "Most workers", kind: whole(""), usual: "10000"},
		runsSetting(),
	)}
}

// check takes the classes that a goal may name, or nil if they are not known.
func (q *question) check(classes []scheduling.Class) {
	q.settings.check(func(s settings) error {
		most := s.number("max-workers")
		return cmp.Or(
			scheduling.Require(s.number("runs") >= 2, "runs", "an interval takes at least 2"),
			// A form that lacks the rest ignores them.
			checkGoal(s.text("goal"), classes),
			scheduling.Require(1 <= most && most <= scheduling.MaxWorkers, "max-workers", "must be from 1 to "+view.Figure(scheduling.MaxWorkers)),
		)
	})
}
