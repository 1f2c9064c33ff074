package provenance

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// A ProblemKind says what is wrong with a path.
type ProblemKind string

// The kinds of problem.
const (
	Changed       ProblemKind = "changed"        // edited since its last version
	Corrupt       ProblemKind = "corrupt"        // altered or cut short under its old time
	Suspect       ProblemKind = "suspect"        // changed in a way that damage explains as well as an edit
	Conflict      ProblemKind = "conflict"       // a partner's version leaves out an edit that was signed here
	Missing       ProblemKind = "missing"        // recorded, and not there
	New           ProblemKind = "new"            // there, and never recorded
	Moved         ProblemKind = "moved"          // a missing file's content under a new name
	Unreadable    ProblemKind = "unreadable"     // the system refused it, or it kept changing
	Forged        ProblemKind = "forged"         // a record or head is not what was signed
	UnknownSigner ProblemKind = "unknown-signer" // no trusted key vouches for it
	RolledBack    ProblemKind = "rolled-back"    // the log lacks records that were once signed
)

// A Problem is something that stands between a path and a pass.
type Problem struct {
	Path   string      `json:"path"`
	Kind   ProblemKind `json:"kind"`
	Detail string      `json:"detail"`
	From   string      `json:"from,omitempty"` // where a moved file was recorded
	// Reason is why a corrupt or suspect file is held: its Detail without the advice.
	Reason string `json:"-"`
}

// A BrokenError says that the ledger itself cannot be believed, so nothing is
// read from it or added to it. Path is set if one object's record is to blame.
type BrokenError struct{ Problem }

func (e *BrokenError) Error() string {
	detail := e.Detail + "; restore the workspace from a backup"
	if e.Path == "" {
		return detail
	}
	return e.Path + ": " + detail
}

func broken(kind ProblemKind, detail string) *BrokenError {
	return &BrokenError{Problem{Kind: kind, Detail: detail}}
}

// ErrNotRecorded reports a path that has no version.
var ErrNotRecorded = errors.New("never recorded")

func unreadable(path string, err error) Problem {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return Problem{Path: path, Kind: Unreadable, Detail: err.Error()}
}

func paperUnasked(path string) Problem {
	return Problem{Path: path, Kind: UnknownSigner, Detail: "its DNA has the paper's scheme, which anyone can forge; ask for that scheme to check that it is consistent"}
}

func neverRecorded(path string) Problem {
	return Problem{Path: path, Kind: New, Detail: "it was never recorded"}
}

func changed(e *entry, sizes string) Problem {
	if e.kind != e.base.Kind {
		return Problem{Path: e.path, Kind: Changed, Detail: fmt.Sprintf("it was recorded as a %s and is now a %s", e.base.Kind, e.kind)}
	}
	return Problem{Path: e.path, Kind: Changed, Detail: "it differs from its last version: " + sizes}
}

func paperForged(path string) Problem {
	return Problem{Path: path, Kind: Forged, Detail: "the paper's DNA does not recompute"}
}

func moved(path, from string) Problem {
	return Problem{Path: path, Kind: Moved, Detail: "it was recorded as " + from, From: from}
}

func missing(path string) Problem {
	return Problem{Path: path, Kind: Missing, Detail: "it was recorded and is gone; restore it, or accept its removal"}
}

func sortProblems(problems []Problem) {
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Kind, b.Kind))
	})
}
