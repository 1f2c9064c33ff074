package provenance

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// browse shows the history to look, and keeps it for the next call.
func (l *Ledger) browse(ctx context.Context, look func(*history) error) error {
	h, err := l.takeHistory(ctx)
	if err != nil {
		return err
	}
	defer l.spare.Store(h)
	return look(h)
}

// Log returns the chain of the last version recorded at path, which need not
// exist any more. If there is none the error matches [ErrNotRecorded].
func (l *Ledger) Log(ctx context.Context, path string) (chain Chain, err error) {
	err = l.browse(ctx, func(h *history) error {
		v, err := l.lastVersion(h, path)
		if err == nil {
			chain = v.Chain()
		}
		return err
	})
	return chain, err
}

// lastVersion returns the last version signed at a path that the user gave.
func (l *Ledger) lastVersion(h *history, path string) (*Version, error) {
	n, _, err := l.locate(h, path)
	if err != nil {
		return nil, err
	}
	if n.last() == nil {
		return nil, fmt.Errorf("%s: %w", path, ErrNotRecorded)
	}
	return n.last(), nil
}

// Latest returns the latest version of every file, link and folder that is
// tracked at or under path, sorted by path. It looks at none of them on disk.
func (l *Ledger) Latest(ctx context.Context, path string) (versions []*Version, err error) {
	err = l.browse(ctx, func(h *history) error {
		n, _, err := l.locate(h, path)
		if err == nil {
			n.eachCurrent(func(v *Version) { versions = append(versions, v) })
		}
		return err
	})
	slices.SortFunc(versions, byPath)
	return versions, err
}

// A TrackedFolder is a folder in which something is tracked.
type TrackedFolder struct {
	Path  string
	Files int // and links, at any depth
	// Whole is false if only single files in the folder were recorded, or if
	// its first recording was cut short.
	Whole bool
}

// Folders returns the tracked folders sorted by path, without those that lie
// within a whole one.
func (l *Ledger) Folders(ctx context.Context) (folders []TrackedFolder, err error) {
	err = l.browse(ctx, func(h *history) error {
		for id, n := range h.folders {
			if *n.folder == id && n.tracked() && len(n.enclosing()) == 0 {
				folders = append(folders, TrackedFolder{n.path, n.countFiles(), n.isFolder()})
			}
		}
		return nil
	})
	slices.SortFunc(folders, func(a, b TrackedFolder) int { return strings.Compare(a.Path, b.Path) })
	return folders, err
}
