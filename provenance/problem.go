package provenance

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/provenance/internal/problem"
)

// ErrNotRecorded reports a path that has no version.
var ErrNotRecorded = errors.New("never recorded")

func unreadable(path string, err error) Problem { return problem.Refused(path, err) }

func paperUnasked(path string) Problem {
	return Problem{Path: path, Kind: UnknownSigner, Detail: "its DNA has the paper's scheme, which anyone can forge; ask for that scheme to check that it is consistent"}
}

func neverRecorded(path string) Problem {
	return Problem{Path: path, Kind: New, Detail: "it was never recorded"}
}

func changed(e *entry, sizes string) Problem {
	if e.kind != e.base.Kind {
		return Problem{Path: e.path, Kind: Changed,
			Detail: fmt.Sprintf("it was recorded as a %s and is now a %s", e.base.Kind, e.kind)}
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

// readableTime is a time as the detail of a problem gives it.
func readableTime(t time.Time) string { return t.Local().Format("2 Jan 2006, 15:04 MST") }
