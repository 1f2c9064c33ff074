package action

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// recordedFiles knows which files were recorded when it was first asked. It
// replays the log only for a path in a tracked folder, and at most once for each
// folder, so a command may ask about thousands. It is safe for concurrent use.
type recordedFiles struct {
	env *Env

	mu     sync.Mutex
	unread []root              // those whose files are not yet in paths
	paths  map[string][]string // by their folded spelling; nil until the first question
}

type root struct {
	provenance.Root
	folded string
}

// holds reports whether the existing file at a resolved path is recorded, or is a recorded one's in a known copy.
func (r *recordedFiles) holds(ctx context.Context, path string) (bool, error) {
	// The tabs' own files must not wait for the ledger, or depend on its health.
	own := r.env.Workspace.Dir()
	if files.Within(own, path) && !files.Within(filepath.Join(own, workspace.SamplesFolder), path) {
		return false, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.load(ctx, fold(path)); err != nil {
		return false, err
	}
	sameFile := func(recorded string) bool { return r.env.sameFile(recorded, path) }
	return slices.ContainsFunc(r.paths[fold(path)], sameFile), nil
}

// load reads the recorded files of every root that a folded path lies in.
func (r *recordedFiles) load(ctx context.Context, folded string) error {
	if r.paths == nil {
		roots, err := r.env.roots(ctx)
		if err != nil {
			return err
		}
		for _, place := range roots {
			r.unread = append(r.unread, root{place, fold(place.Path)})
		}
		r.paths = map[string][]string{}
	}
	for i, root := range slices.Backward(r.unread) {
		if !files.Within(root.folded, folded) {
			continue
		}
		versions, err := r.env.ledger().Latest(ctx, root.Original)
		if err != nil {
			return err
		}
		for _, v := range versions {
			within, err := filepath.Rel(root.Original, v.Path)
			if err != nil {
				return err
			}
			path := filepath.Join(root.Path, within)
			spelling := fold(path)
			r.paths[spelling] = append(r.paths[spelling], path)
		}
		r.unread = slices.Delete(r.unread, i, i+1)
	}
	return nil
}

// TrackedFolders returns the tracked folders that a resolved path is or lies in,
// outermost first. It makes no workspace.
func (e *Env) TrackedFolders(ctx context.Context, path string) ([]provenance.TrackedFolder, error) {
	holdsPath := func(folder string) bool {
		for at := path; files.Within(fold(folder), fold(at)); at = filepath.Dir(at) {
			if e.sameFile(folder, at) {
				return true
			}
			if at == filepath.Dir(at) {
				break
			}
		}
		return false
	}
	mayHold := func(r provenance.Root) bool { return holdsPath(r.Path) }
	if roots, err := e.roots(ctx); err != nil || !slices.ContainsFunc(roots, mayHold) {
		return nil, err
	}
	folders, err := e.ledger().Folders(ctx)
	return slices.DeleteFunc(folders, func(f provenance.TrackedFolder) bool { return !holdsPath(f.Path) }), err
}

func (e *Env) roots(ctx context.Context) ([]provenance.Root, error) {
	if !e.Workspace.DB().Exists() {
		return nil, nil
	}
	return e.ledger().Roots(ctx)
}

func (e *Env) ledger() *provenance.Ledger {
	config := e.Workspace.Ledger()
	config.Files = e.Files
	return provenance.Open(config)
}

// fold returns one spelling for the paths that a disk may take for the same,
// which differ in case or in Unicode form. Only the disk can say whether it does.
func fold(path string) string { return norm.NFC.String(strings.ToLower(path)) }

func (e *Env) sameFile(a, b string) bool {
	first, noFirst := e.Files.Lstat(a)
	second, noSecond := e.Files.Lstat(b)
	return noFirst == nil && noSecond == nil && os.SameFile(first, second)
}
