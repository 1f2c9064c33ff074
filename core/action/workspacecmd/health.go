package workspacecmd

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/store"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/security"
)

// A Problem is a file of the workspace that is not as it was written.
type Problem struct {
	Path   string `json:"path"` // within the workspace, with forward slashes
	Kind   Kind   `json:"kind"`
	Detail string `json:"detail"`

	cure cure
}

// A Kind says what is wrong with a file of the workspace.
type Kind string

// The kinds of problem.
const (
	Damaged    Kind = "damaged"
	Missing    Kind = "missing"
	RolledBack Kind = "rolled-back" // the database lacks records that another file shows were signed
	Unreadable Kind = "unreadable"
)

// A cure is what mends a problem.
type cure int

const (
	none       cure = iota
	rebuild         // the ledger's files are made again from each other
	setAside        // the file has no second copy, and the workspace can do without it
	replaceKey      // only the user can, from a backup or with a new key
)

// health is what a reading of every file found.
type health struct {
	records   int64
	journaled bool
	problems  []Problem
}

func (h *health) add(p Problem) {
	if !slices.ContainsFunc(h.problems, func(known Problem) bool { return known.Path == p.Path }) {
		h.problems = append(h.problems, p)
	}
}

func (h *health) curedBy(c cure) []Problem {
	return slices.DeleteFunc(slices.Clone(h.problems), func(p Problem) bool { return p.cure != c })
}

// examine reads every file of a workspace, and writes none. It gives each file's first problem.
func examine(ctx context.Context, ws *workspace.Workspace) (*health, error) {
	h := &health{problems: []Problem{}}
	var faults []error
	if ws.DB().Exists() {
		pages := ws.DB().Check()
		ledger := ledgerOf(ws).Check(ctx)
		h.records, h.journaled, faults = ledger.Records, ledger.Journaled, append([]error{pages}, ledger.Faults...)
	}
	for _, fault := range faults {
		if p, ok := problemOf(ws, fault); ok {
			h.add(p)
		} else if fault != nil {
			return nil, fault
		}
	}
	unreadable, err := ws.Unreadable(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(unreadable)) {
		h.add(Problem{name, Unreadable, unreadable[name].Error(), none})
	}
	if set, err := ws.ReadFile(workspace.KeySetName); err == nil {
		if _, err := security.ReadKeySet(bytes.NewReader(set)); err != nil {
			detail := workspace.KeySetName + " is damaged: " + err.Error()
			h.add(Problem{workspace.KeySetName, Damaged, detail, replaceKey})
		}
	}
	requests, err := history.In(ws).DamagedFiles()
	for _, name := range requests {
		h.add(Problem{filepath.ToSlash(name), Damaged, "a request of the history is damaged", setAside})
	}
	return h, cmp.Or(err, ctx.Err())
}

// problemOf names the file to blame for a fault of the ledger, unless none is.
func problemOf(ws *workspace.Workspace, fault error) (Problem, bool) {
	database := filepath.Base(ws.DB().Path())
	if file, ok := errors.AsType[*provenance.DamagedFileError](fault); ok {
		if file.Missing {
			return Problem{file.Name, Missing, file.Error(), rebuild}, true
		}
		return Problem{file.Name, Damaged, file.Error(), rebuild}, true
	}
	if broken, ok := errors.AsType[*provenance.BrokenError](fault); ok {
		switch broken.Kind {
		case provenance.UnknownSigner:
			return Problem{workspace.SignersName, Damaged, broken.Detail, rebuild}, true
		case provenance.RolledBack:
			return Problem{database, RolledBack, broken.Detail, rebuild}, true
		default:
			return Problem{database, Damaged, broken.Detail, rebuild}, true
		}
	}
	if damage, ok := errors.AsType[*store.DamageError](fault); ok {
		if damage.Missing {
			return Problem{database, Missing, "the database is missing", rebuild}, true
		}
		return Problem{database, Damaged, "the database is damaged: " + damage.Cause, rebuild}, true
	}
	if errors.Is(fault, provenance.ErrKeyMissing) {
		return Problem{workspace.KeyName, Damaged, fault.Error(), replaceKey}, true
	}
	if failed, ok := errors.AsType[*fs.PathError](fault); ok && errors.Is(fault, syscall.EIO) {
		return Problem{filepath.Base(failed.Path), Unreadable, failed.Error(), rebuild}, true
	}
	return Problem{}, false
}

func details(problems []Problem) string {
	var all []string
	for _, p := range problems {
		all = append(all, p.Detail)
	}
	return strings.Join(all, ", and ")
}
