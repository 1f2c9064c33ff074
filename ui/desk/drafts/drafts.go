// Package drafts keeps an editor's unsaved document in the workspace, so that it
// outlives a crash. An editor looks for an [Abandoned] draft when it starts, and
// then calls [Start].
package drafts

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/trustbench/trustbench/ui/desk"
)

// Folder returns where a desk's drafts are. Their extensions tell the editors' apart.
func Folder(d *desk.Desk) string { return d.OwnPath("drafts") }

// A Draft is a file that holds a window's unsaved document. The window keeps it
// locked. The system frees the lock when the program ends in any way, so a draft
// that can be locked is one that was left behind.
type Draft struct {
	path string
	lock *flock.Flock
}

// claim locks the draft at path. It returns nil if a window has it.
func claim(path string) (*Draft, error) {
	d := &Draft{path, flock.New(path + ".lock")}
	if got, err := d.lock.TryLock(); !got {
		return nil, err
	}
	return d, nil
}

// Abandoned claims the newest draft of a kind that no window has, if there is one.
func Abandoned(d *desk.Desk, extension string) *Draft {
	entries, _ := os.ReadDir(Folder(d)) // there is no folder until the first edit
	for _, entry := range slices.Backward(entries) {
		if filepath.Ext(entry.Name()) != extension {
			continue
		}
		if draft, _ := claim(filepath.Join(Folder(d), entry.Name())); draft != nil {
			if _, err := os.Stat(draft.path); err == nil {
				return draft
			}
			_ = draft.remove() // its window has just saved
		}
	}
	return nil
}

// Path returns where the draft is.
func (d *Draft) Path() string { return d.path }

// Release leaves the draft for the next start. A nil draft has nothing to release.
func (d *Draft) Release() {
	if d != nil {
		_ = d.lock.Close()
	}
}

// SetAside renames a damaged draft, which would hide older ones and complain at every start.
func (d *Draft) SetAside() error { return os.Rename(d.path, d.path+".damaged") }

func (d *Draft) remove() error {
	err := os.Remove(d.path)
	d.Release()
	_ = os.Remove(d.lock.Path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
