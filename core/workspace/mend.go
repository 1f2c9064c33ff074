package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
)

const (
	// mendingFolder is where the files that will replace the ledger's are made.
	mendingFolder = databaseName + ".mending"
	// asideFolder has a folder for each repair, with the files that it replaced. No backup holds it.
	asideFolder = "damaged"
)

// ledgerFiles are those that can be made again from each other, in the order in which they are replaced.
// The head is last, so that it is never ahead of the database.
func ledgerFiles() []string { return []string{SignersName, journalName, databaseName, headName} }

// Mend replaces the ledger's files with those that build makes in an empty workspace. All other commands
// wait meanwhile, so build must read this workspace's database without a transaction. If build fails,
// nothing has changed. Otherwise kept is the folder that holds the old files.
//
// Each file is replaced in one step by one that lacks no record, so after a crash it can be run again.
func (w *Workspace) Mend(now time.Time, build func(fresh *Workspace) error) (kept string, err error) {
	editing, err := w.lockFiles()
	if err != nil {
		return "", err
	}
	defer editing.Close()
	release, err := w.db.Hold()
	if err != nil {
		return "", fmt.Errorf("locking the workspace: %w", err)
	}
	defer release()

	fresh, err := At(filepath.Join(w.dir, mendingFolder))
	if err != nil {
		return "", err
	}
	if err := os.RemoveAll(filepath.Join(w.dir, mendingFolder)); err != nil { // left by a repair that was killed
		return "", err
	}
	defer os.RemoveAll(filepath.Join(w.dir, mendingFolder))
	if err := build(fresh); err != nil {
		return "", err
	}
	if kept, err = w.keepAside(now, ledgerFiles()); err != nil {
		return "", err
	}
	for _, name := range ledgerFiles() {
		err := os.Rename(filepath.Join(fresh.dir, name), filepath.Join(w.dir, name))
		if errors.Is(err, fs.ErrNotExist) { // a ledger without records has only its database
			err = os.RemoveAll(filepath.Join(w.dir, name))
		}
		if err != nil {
			return kept, err
		}
		files.SyncFolder(files.Host{}, w.dir)
	}
	return kept, nil
}

// SetAside moves files out of use, by their names in the workspace, and returns the folder that now holds them.
func (w *Workspace) SetAside(now time.Time, names []string) (kept string, err error) {
	if kept, err = w.keepAside(now, names); err != nil {
		return "", err
	}
	for _, name := range names {
		err = errors.Join(err, os.Remove(filepath.Join(w.dir, name)))
	}
	return kept, err
}

// keepAside gives those of the files that exist a second name, in a new folder.
func (w *Workspace) keepAside(now time.Time, names []string) (string, error) {
	kept := unusedName(filepath.Join(w.dir, asideFolder, now.UTC().Format(timeInNames)))
	if err := os.MkdirAll(kept, 0o700); err != nil {
		return "", err
	}
	for _, name := range names {
		err := linkOrCopy(filepath.Join(w.dir, name), filepath.Join(kept, filepath.Base(name)))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	files.SyncFolder(files.Host{}, kept)
	files.SyncFolder(files.Host{}, filepath.Dir(kept))
	return kept, nil
}

func linkOrCopy(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return files.Save(files.Host{}, to, files.SaveOptions{Private: true}, func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}

// Unreadable reads every file that a backup would hold, and returns what went wrong with each, by its name.
func (w *Workspace) Unreadable(ctx context.Context) (map[string]error, error) {
	failures := map[string]error{}
	return failures, w.walk(func(name string, info fs.FileInfo) error {
		if !info.Mode().IsRegular() || slices.Contains(ledgerFiles(), name) { // the ledger reads its own
			return nil
		}
		file, err := os.Open(filepath.Join(w.dir, name))
		if err == nil {
			defer file.Close()
			_, err = io.Copy(io.Discard, input.Cancellable(ctx, file))
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			failures[name] = err
		}
		return ctx.Err()
	})
}

// DamagedFiles returns the folder for the bytes that a repair of tracked files replaces. No backup holds it.
func (w *Workspace) DamagedFiles() string { return filepath.Join(w.dir, asideFolder, "files") }
