package provenance

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// Log returns the chain of the last version recorded at path, which need not
// exist any more. If there is none the error matches [ErrNotRecorded].
func (l *Ledger) Log(ctx context.Context, path string) (chain Chain, err error) {
	err = l.browse(ctx, l.at(path), func(h *history.History) error {
		v, err := l.lastVersion(h, path)
		if err == nil {
			chain = v.Chain()
		}
		return err
	})
	return chain, err
}

// lastVersion returns the last version signed at a path that the user gave.
func (l *Ledger) lastVersion(h *history.History, path string) (*Version, error) {
	n, _, err := l.locate(h, path)
	if err != nil {
		return nil, err
	}
	if n.Last() == nil {
		return nil, fmt.Errorf("%s: %w", path, ErrNotRecorded)
	}
	return n.Last(), nil
}

// Latest returns the latest version of every file, link and folder that is
// tracked at or under path, sorted by path. It looks at none of them on disk.
func (l *Ledger) Latest(ctx context.Context, path string) (versions []*Version, err error) {
	err = l.browse(ctx, l.beneath(path), func(h *history.History) error {
		n, _, err := l.locate(h, path)
		if err == nil {
			n.EachCurrent(func(v *Version) { versions = append(versions, v) })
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
	err = l.browse(ctx, history.Scope{All: true}, func(h *history.History) error {
		for id, n := range h.Folders() {
			if *n.Folder == id && n.Tracked() && len(n.Enclosing()) == 0 && h.ReplicaAt(n.Path) == nil {
				folders = append(folders, TrackedFolder{n.Path, n.CountFiles(), n.IsFolder()})
			}
		}
		return nil
	})
	slices.SortFunc(folders, func(a, b TrackedFolder) int { return strings.Compare(a.Path, b.Path) })
	return folders, err
}

// Lineage relates the last versions recorded at two paths.
func (l *Ledger) Lineage(ctx context.Context, pathA, pathB string) (lineage Lineage, err error) {
	err = l.browse(ctx, l.at(pathA, pathB), func(h *history.History) error {
		a, err := l.lastVersion(h, pathA)
		if err != nil {
			return err
		}
		b, err := l.lastVersion(h, pathB)
		if err == nil {
			lineage = record.Relate(a, b)
		}
		return err
	})
	return lineage, err
}

// A Root is a tracked folder, or a known copy of one.
type Root struct {
	Path     string
	Original string // the folder whose records it goes by, which is Path unless it is a copy
}

// Roots returns the places beneath which lies all that is tracked. It reads no version, and
// so tells at once that a path is not tracked.
func (l *Ledger) Roots(ctx context.Context) (roots []Root, err error) {
	err = l.browse(ctx, history.Scope{}, func(h *history.History) error {
		for _, n := range h.Folders() {
			roots = append(roots, Root{n.Path, n.Path})
		}
		for _, replica := range h.Replicas() {
			roots = append(roots, Root{replica.Path, h.Original(replica).Path})
		}
		return nil
	})
	return roots, err
}

// RecordsNotIn counts the records of this ledger's log that another's lacks. It
// checks neither, so it also counts for a ledger that cannot be believed.
func (l *Ledger) RecordsNotIn(ctx context.Context, other *Ledger) (count int, err error) {
	held := map[tlog.Hash]bool{}
	if err := signedlog.EachHash(ctx, other.config.DB.View, func(hash tlog.Hash) { held[hash] = true }); err != nil {
		return 0, err
	}
	err = signedlog.EachHash(ctx, l.config.DB.View, func(hash tlog.Hash) {
		if !held[hash] {
			count++
		}
	})
	return count, err
}
