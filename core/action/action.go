// Package action defines what a user can ask for. The terminal and a scenario parse an
// [Action] from a command line, and the window fills one in. Each runs it in an [Env],
// and shows its [Result]. The actions themselves are in a subpackage per lab.
package action

import (
	"context"

	"github.com/trustbench/trustbench/core/view"
)

// Action is a pointer to a struct whose kong tags make it a command. Every action is
// also an [Of], for its own type of result.
//
// A flag that repeats has sep:"none", and a file is a plain string that is opened through
// the Env. A field that holds a credential has the tag secret, and one that names a file
// has the tag path; package command lists their values.
type Action interface {
	// Title says in words what is asked for, as the heading of a report does.
	Title() string
}

// Of is an action whose result has the type R.
//
// An error means bad usage or input. It is one line that names the file, the place and
// the cause, and may carry a [view.Remedy]. A check that says no is a result, not an error.
type Of[R Result] interface {
	Action
	Run(ctx context.Context, env *Env) (R, error)
}

// Result is what an action found. Its JSON encoding is the command's --json
// output; what only a tab needs is tagged json:"-". An action that printed all
// it has to say while running, as serve does, returns nil.
type Result interface {
	View() view.View
}
