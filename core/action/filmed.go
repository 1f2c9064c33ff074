package action

import (
	"context"

	"github.com/trustbench/trustbench/internal/film"
)

// Filmed is a result that a lesson can play. The film holds no secret, and reads nothing once it is made.
type Filmed interface {
	Film(ctx context.Context, step Setting) (film.Film, error)
}

// Setting is what a film may show besides its result.
type Setting struct {
	Env    *Env   // as the action has left it
	Action Action // that gave the result
	Edits  []Edit // made just before it ran
	// Task is what the action is an attempt at: the task's own action, and its files as they were. Otherwise it is nil.
	Task *Setting
}

// Edit is a file that a scenario has written.
type Edit struct {
	Path          string
	Before, After string // Before is empty for a file that was new or large
	Rot           bool   // it kept its time
}
