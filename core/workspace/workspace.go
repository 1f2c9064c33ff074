// Package workspace is the folder where Trustbench keeps a user's data: one
// database, and small files such as keys beside it.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/store"
	"github.com/trustbench/trustbench/provenance"
)

const (
	databaseName = "trustbench.db"
	journalName  = "dna.journal"
	headName     = "dna.head"
	filesLock    = "files.lock"
)

// SamplesFolder is the one folder in the workspace whose files may be recorded.
const SamplesFolder = "samples"

// Workspace is one such folder. Any number of processes may share it.
type Workspace struct {
	dir  string
	db   *store.DB
	wait store.Wait
}

// At returns the workspace in dir. Nothing is made until something is stored.
func At(dir string) (*Workspace, error) {
	dir, err := files.Host{}.Resolve(dir)
	if err != nil {
		return nil, err
	}
	return &Workspace{dir: dir, db: store.At(filepath.Join(dir, databaseName), journalName, headName)}, nil
}

// DefaultDir returns the platform's usual place for a user's application data.
func DefaultDir() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		dir, err := os.UserConfigDir()
		return filepath.Join(dir, "Trustbench"), err
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "trustbench"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "trustbench"), err
}

// WithContext returns the same workspace for one command. Once that has waited a
// second for a lock, waiting is told so, and ctx can end the wait.
func (w *Workspace) WithContext(ctx context.Context, waiting func(bool)) *Workspace {
	wait := store.Wait{Context: ctx, Notify: waiting}
	return &Workspace{dir: w.dir, db: w.db.WithWait(wait), wait: wait}
}

// Dir returns the folder's absolute path.
func (w *Workspace) Dir() string { return w.dir }

// DB returns the database.
func (w *Workspace) DB() *store.DB { return w.db }

// Ledger returns what [provenance.Open] needs to open the workspace's ledger.
func (w *Workspace) Ledger() provenance.Config {
	return provenance.Config{DB: w.db, Keys: w, Journal: filepath.Join(w.dir, journalName)}
}

// ReadFile returns a file kept beside the database. One that was never written
// gives an error that matches [fs.ErrNotExist].
func (w *Workspace) ReadFile(name string) ([]byte, error) {
	return robustio.ReadFile(filepath.Join(w.dir, name)) // on Windows a read can meet a rename
}

// WriteFile replaces a file beside the database, atomically and with mode 0600.
func (w *Workspace) WriteFile(name string, content []byte) error {
	path := filepath.Join(w.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return files.SaveBytes(files.Host{}, path, files.SaveOptions{Overwrite: true, Private: true}, content)
}

// EditFile replaces a file with what edit makes of it, while no other process
// edits one. edit gets nil if there is no file yet, and returns nil to leave it
// alone. EditFile returns the content that then stands, so two commands that
// both make a key on first use end up with the same key.
func (w *Workspace) EditFile(name string, edit func(old []byte) ([]byte, error)) ([]byte, error) {
	if err := os.MkdirAll(w.dir, 0o700); err != nil {
		return nil, err
	}
	lock, err := w.lockFiles()
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	old, err := w.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	content, err := edit(old)
	if err != nil || content == nil {
		return old, err
	}
	return content, w.WriteFile(name, content)
}

// lockFiles waits until no other process is in [Workspace.EditFile].
func (w *Workspace) lockFiles() (*flock.Flock, error) {
	lock, err := w.wait.Lock(filepath.Join(w.dir, filesLock))
	if err != nil {
		return nil, fmt.Errorf("locking the workspace: %w", err)
	}
	return lock, nil
}
