package dnacmd

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/provenance"
)

// approval returns nil if all may be signed. It refuses an exception that names nothing, since a
// slip of the finger would otherwise sign the very file that was to be left.
func (r *Record) approval(ctx context.Context, env *action.Env, ledger *provenance.Ledger,
) (func(string, provenance.Hash) bool, error) {
	if len(r.Except) == 0 && r.Reviewed == nil {
		return nil, nil
	}
	excepted, seen := map[string]bool{}, r.Reviewed.contents()
	for _, path := range scopeOf(env, r.Except...) {
		if _, err := env.Files.Lstat(path); err != nil && seen == nil {
			if _, err := ledger.Log(ctx, path); err != nil {
				return nil, fmt.Errorf("no such file or folder to leave out: %w", err)
			}
		}
		excepted[norm.NFC.String(path)] = true
	}
	return func(path string, content provenance.Hash) bool {
		if reviewed, listed := seen[path]; seen != nil && (!listed || reviewed != content) {
			return false
		}
		path = norm.NFC.String(path)
		for !excepted[path] && path != filepath.Dir(path) {
			path = filepath.Dir(path)
		}
		return !excepted[path]
	}, nil
}

// contents returns what a dry run would be asked to approve, and nil without one.
func (r *Recorded) contents() map[string]provenance.Hash {
	if r == nil {
		return nil
	}
	contents := map[string]provenance.Hash{}
	for _, s := range r.Files {
		contents[s.Path()] = s.Version.Hash
	}
	for _, s := range r.OwnFolders() {
		contents[s.Path()] = provenance.Hash{}
	}
	return contents
}

// OwnFolders returns the steps of folders that follow from no file's: renamings, and new folders that are empty.
func (r *Recorded) OwnFolders() []Step {
	return slices.DeleteFunc(slices.Clone(r.Folders), func(s Step) bool {
		isNew := s.Event == provenance.Created || s.Version.Returns()
		return s.Event != provenance.Renamed && (!isNew || s.Version.Size > 0)
	})
}
