package provenance

import (
	"context"
	"errors"
	"fmt"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// Frozen reports whether a path is a frozen folder or lies in one; see [RecordOptions.Freeze].
func (l *Ledger) Frozen(ctx context.Context, path string) (frozen bool, err error) {
	err = l.browse(ctx, l.at(path), func(h *history.History) error {
		n, _, err := l.locate(h, path)
		frozen = err == nil && h.Frozen(n)
		return err
	})
	return frozen, err
}

// foldersToFreeze returns the paths of a call that freezes or thaws, which must be folders.
func (r *recorder) foldersToFreeze(paths []string) (folders []*history.Node, err error) {
	if !r.options.Freeze && !r.options.Thaw {
		return nil, nil
	}
	if r.options.Freeze && r.options.Thaw || len(r.options.From) > 0 {
		return nil, errors.New("freezing, thawing and naming parents exclude each other")
	}
	for _, path := range paths {
		n, onDisk, err := r.ledger.locate(r.history, path)
		if err != nil {
			return nil, err
		}
		if info, err := r.ledger.config.Files.Lstat(onDisk); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s: not a folder; only a folder can be frozen or thawed", path)
		}
		if r.options.Thaw && !n.IsFolder() {
			return nil, fmt.Errorf("%s: %w as a folder, so it cannot be thawed", path, ErrNotRecorded)
		}
		folders = append(folders, n)
	}
	return folders, nil
}

func (r *recorder) setFrozen(folders []*history.Node, frozen bool) error {
	return r.history.Commit(func(b *history.Batch) error {
		for _, n := range folders {
			if !n.IsFolder() {
				return fmt.Errorf("%s: it could not be recorded, and so was not frozen", n.Path)
			}
			if err := b.Freeze(n, frozen); err != nil {
				return err
			}
		}
		return nil
	})
}

// suspectIfFrozen gives a verdict to any difference in a frozen folder that has none yet. Such a one has no
// file's version to be held against, so the verdict is not signed, and lasts only as long as the freeze.
func (r *reading) suspectIfFrozen() {
	if r.frozen && r.err == nil && !r.isHeld() && (r.base == nil || r.read && !r.holds(r.base)) {
		r.verdict = frozenVerdict(r.entry)
	}
}

func frozenVerdict(e *entry) record.Hold {
	if e.base == nil {
		return record.Hold{Version: e.last(), Reason: record.AddedFrozen}
	}
	return record.Hold{Version: e.base, Reason: record.ChangedFrozen}
}

// frozenProblem reports a folder that has appeared in a frozen one.
func frozenProblem(e *entry) Problem {
	return reading{entry: e, verdict: frozenVerdict(e)}.heldProblem()
}

// releasable returns what is gone and may be signed as moved or removed. In a
// frozen folder the user must accept it by its name, or that of a folder that is gone with it.
func (s *survey) releasable(h *history.History, accept bool) (free, frozen []spot) {
	for _, at := range s.gone {
		if !h.Frozen(at.node) || accept && atOrUnder(s.absent, at.node) {
			free = append(free, at)
		} else {
			frozen = append(frozen, at)
		}
	}
	return free, frozen
}

// atOrUnder reports whether n is one of some nodes or lies beneath one.
func atOrUnder(nodes map[*history.Node]bool, n *history.Node) bool {
	for ; n != nil; n = n.Parent {
		if nodes[n] {
			return true
		}
	}
	return false
}
