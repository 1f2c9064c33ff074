package files

import (
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A runner runs one command at a time, and disables the buttons that would start another.
type runner struct {
	desk    *desk.Desk
	latest  desk.Latest
	busy    bool
	buttons []guardedButton

	onStarted func()
	onEnded   func(command.Outcome)
}

// A guardedButton starts a command, unless whyNot gives a reason.
type guardedButton struct {
	*widgets.Button
	whyNot func() string
}

// run starts an action, which must not be bound to a form.
func run[R action.Result](r *runner, a action.Of[R]) {
	r.busy = true
	r.review()
	r.onStarted()
	desk.Run(r.desk, &r.latest, a, func(done desk.Done[R]) {
		r.busy = false
		r.review()
		r.onEnded(done.Outcome)
	})
}

// button returns a button that leads to a command.
func (r *runner) button(text, hint string, tapped func()) *widgets.Button {
	return r.buttonUnless(func() string { return "" }, text, hint, tapped)
}

// buttonUnless returns such a button that is also disabled while whyNot gives a reason.
func (r *runner) buttonUnless(whyNot func() string, text, hint string, tapped func()) *widgets.Button {
	b := widgets.NewButton(func(s string) { r.desk.Status(s) }, text, nil, hint, tapped)
	r.buttons = append(r.buttons, guardedButton{b, whyNot})
	return b
}

// review enables and disables the buttons.
func (r *runner) review() {
	for _, b := range r.buttons {
		if r.busy {
			b.DisableBecause("Wait for the work that is going on, or cancel it.")
		} else {
			b.DisableBecause(b.whyNot())
		}
	}
}
