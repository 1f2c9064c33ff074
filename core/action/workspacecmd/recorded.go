package workspacecmd

import "github.com/trustbench/trustbench/core/action"

// NeedsOutside implements [action.Outside].
func (*Backup) NeedsOutside() error { return action.ErrNotALab }

// NeedsOutside implements [action.Outside].
func (*Restore) NeedsOutside() error { return action.ErrNotALab }

// NeedsOutside implements [action.Outside].
func (*Check) NeedsOutside() error { return action.ErrNotALab }
