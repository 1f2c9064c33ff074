package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/files"
)

// Scratch is a temporary folder, workspace and embedded server, and the Env that reaches only them.
type Scratch struct {
	Env *action.Env

	dir   string
	root  *os.Root
	quota *quota
}

// newScratch returns an empty scratch that takes over base's embedded server.
func newScratch(base action.Env) (s *Scratch, err error) {
	s = &Scratch{Env: &base}
	if s.dir, err = os.MkdirTemp("", "trustbench-scenario-"); err != nil {
		return nil, err
	}
	folder := filepath.Join(s.dir, "files")
	if err = os.Mkdir(folder, 0o700); err == nil {
		s.root, err = os.OpenRoot(folder)
	}
	if err == nil {
		s.Env.Workspace, err = workspace.At(filepath.Join(s.dir, "workspace"))
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.dir))
	}
	s.quota = &quota{dir: s.dir}
	s.Env.Files, s.Env.Sockets = limitedFiles{files.Sandbox{Root: s.root}, s.quota}, action.NoSockets{}
	return s, nil
}

// fill lays out a scenario's files, and sets the limit on what may be added to its inputs.
func (s *Scratch) fill(ctx context.Context, sys files.System, scenario *Scenario) error {
	if err := s.copyInputs(ctx, sys, scenario); err != nil {
		return err
	}
	if err := s.quota.measure(); err != nil {
		return err
	}
	s.quota.limit = s.quota.used + maxGrowth
	return s.write(scenario.Files, false)
}

// Close stops the server, and deletes the folder and the workspace.
func (s *Scratch) Close() error {
	return errors.Join(s.Env.Close(), s.root.Close(), os.RemoveAll(s.dir))
}

// Copy returns a scratch with the same files, times, workspace and bank, where
// the user can try things without changing the story.
func (s *Scratch) Copy(ctx context.Context) (*Scratch, error) {
	server, err := s.Env.Server.Copy(ctx)
	if err != nil {
		return nil, err
	}
	base := *s.Env
	base.Server = server
	twin, err := newScratch(base)
	if err != nil {
		return nil, errors.Join(err, server.Close())
	}
	twin.quota.limit = s.quota.limit
	if err := cmp.Or(copyTree(ctx, twin.dir, os.DirFS(s.dir), "."), twin.quota.measure()); err != nil {
		return nil, errors.Join(err, twin.Close())
	}
	return twin, nil
}

func (c Contents) paths() []string { return slices.Sorted(maps.Keys(c)) }

// write replaces files. An edit advances a file's time, and rot keeps it.
func (s *Scratch) write(contents Contents, rot bool) error {
	for _, path := range contents.paths() {
		when := s.Env.Now()
		switch old, err := s.root.Stat(path); {
		case rot && err != nil:
			return fmt.Errorf("rot: %w", err)
		case rot:
			when = old.ModTime()
		case err == nil && when.Before(old.ModTime().Add(time.Second)):
			when = old.ModTime().Add(time.Second)
		}
		entries := 1 + strings.Count(slashed(path), "/")
		if err := s.quota.take(int64(entries*entryBytes + len(contents[path]))); err != nil {
			return err
		}
		if err := s.root.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := s.root.WriteFile(path, []byte(contents[path]), 0o600); err != nil {
			return err
		}
		if err := s.root.Chtimes(path, when, when); err != nil {
			return err
		}
	}
	return nil
}

// copyInputs brings in files that lie beside the scenario, through a root, so
// that no link leads elsewhere.
func (s *Scratch) copyInputs(ctx context.Context, sys files.System, scenario *Scenario) error {
	if len(scenario.Inputs) == 0 {
		return nil
	}
	beside, err := sys.OpenRoot(filepath.Dir(scenario.Name))
	if err != nil {
		return err
	}
	defer beside.Close()
	for _, name := range scenario.Inputs {
		if err := copyTree(ctx, s.root.Name(), beside.FS(), slashed(name)); err != nil {
			return fmt.Errorf("inputs: %w", err)
		}
	}
	return nil
}

// copyTree copies a file or a folder of from to the same path under dir. Unlike
// os.CopyFS it keeps times, by which the ledger tells an edit from corruption.
func copyTree(ctx context.Context, dir string, from fs.FS, top string) error {
	return fs.WalkDir(from, top, func(path string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, filepath.FromSlash(path))
		switch {
		case err != nil || ctx.Err() != nil:
			return cmp.Or(err, ctx.Err())
		case entry.IsDir():
			return os.MkdirAll(target, 0o700)
		case !entry.Type().IsRegular():
			return fmt.Errorf("%s is not a plain file", path)
		}
		return copyFile(target, from, path)
	})
}

func copyFile(target string, from fs.FS, path string) error {
	source, err := from.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	return errors.Join(err, file.Close(), os.Chtimes(target, info.ModTime(), info.ModTime()))
}
