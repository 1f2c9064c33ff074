// Package action defines what a user can ask for. The terminal, a scenario and
// the window all parse an [Action] from a command line, run it in an [Env], and
// show its [Result]. The actions themselves are in a subpackage per lab.
package action

import "context"

// Action is a struct whose kong tags make it a command. A flag that repeats has
// sep:"none", and a file is a plain string that is opened through the Env.
// A field that holds a credential has the tag secret, and one that names a file
// has the tag path; package command lists their values.
//
// An error means bad usage or input. It is one line that names the file, the
// place and the cause. A check that says no is a Result whose view has Failed.
type Action interface {
	Run(ctx context.Context, env *Env) (Result, error)
}

// Result is what an action found. Its JSON encoding is the command's --json
// output; what only a tab needs is tagged json:"-". An action that printed all
// it has to say while running, as serve does, returns nil.
type Result interface {
	View() View
}
