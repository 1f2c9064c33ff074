package queue

import (
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
)

// A lastCommand is the monitor's command: under way, or with its outcome.
type lastCommand struct {
	latest  desk.Latest
	working bool
	outcome command.Outcome
}

// forget lets go of the outcome, and of a command that is under way.
func (c *lastCommand) forget() {
	c.latest.Abandon()
	c.working, c.outcome = false, command.Outcome{}
}

// begin runs the command of a source's settings, in place of any that is under way.
// When it ends, done is told whether it gave a result and the settings are still the same.
func (c *lastCommand) begin(d *desk.Desk, s source, done func(current bool)) {
	c.working = true
	s.task().run(d, &c.latest, func(outcome command.Outcome) {
		c.working = false
		if outcome.Err == nil {
			c.outcome = outcome
		}
		done(outcome.Err == nil && c.answers(s))
	})
}

// answers reports whether the outcome is that of a source's present settings.
func (c *lastCommand) answers(s source) bool {
	return c.outcome.Result != nil && problemOf(s) == "" && s.task().is(c.outcome.Action)
}

// of returns the outcome if it is that of the run on show, since only that may be reported or copied.
func (c *lastCommand) of(p *player) command.Outcome {
	if p.server() != nil || !p.altered() && (task{action: p.action}).is(c.outcome.Action) {
		return c.outcome
	}
	return command.Outcome{}
}
