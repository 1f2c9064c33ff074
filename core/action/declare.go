package action

import "errors"

// An action or a result says with these interfaces what a scenario and the recorder
// must know of it. Each lab implements them in its recorded.go.

// Repeatable is a result with figures that a saved scenario can expect.
type Repeatable interface {
	// RepeatableFigures returns paths into the result's JSON whose values are the same on every
	// run and machine: no time, key, signed DNA or fraction. A * stands for each key of an object.
	RepeatableFigures() []string
}

// Outside is an action that may need what a sandbox does not have.
type Outside interface {
	// NeedsOutside returns why a scenario cannot do the action, or nil if it can.
	NeedsOutside() error
}

// Dependent is a result whose command does not work alone in a terminal.
type Dependent interface {
	// Needs says in a sentence what else the command needs, or nothing if it works alone.
	Needs() string
}

// ErrNotALab is the answer to a scenario that asks for a command outside the four labs.
var ErrNotALab = errors.New("a scenario may run only net, dna, http and queue commands")

// SandboxRefusal returns why a scenario cannot do an action, or nil if it may try.
// It only gives an early answer: what confines a scenario is its [Env].
func SandboxRefusal(a Action) error {
	if outside, ok := a.(Outside); ok {
		return outside.NeedsOutside()
	}
	return nil
}

// Personal is an action that may work on what the user should not pass on.
type Personal interface {
	// Unshareable returns why the action must stay out of a saved scenario, or nil if it need not.
	Unshareable(env *Env) error
}

// Stored names what a workspace holds. A field that is zero names nothing.
type Stored struct {
	Request int    // its number in the history
	Key     string // the ID of a signing key
}

// Storer is a result that may have added something to the workspace.
type Storer interface {
	Stores() Stored
}

// Referrer is an action that names something in the workspace, which in a scenario's own
// workspace has another name or is missing.
type Referrer interface {
	// RefersTo returns what the action would use if it ran now.
	RefersTo(env *Env) Stored
	// ReferTo makes the action use something else.
	ReferTo(Stored)
}
