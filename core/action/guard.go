package action

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/security"
)

// The ways in which a save is refused, with or without leave to overwrite.
var (
	ErrWorkspaceFile = errors.New("a file of a workspace is never replaced; choose another name")
	ErrKeyFile       = errors.New("a file of private keys is never replaced; choose another name")
	ErrRecordedFile  = errors.New("a recorded file is never replaced; choose another name")
)

// A guard is the file system of one command. It refuses a save that would destroy
// stored data, a private key or a recorded file. [files.Save] asks it, so no
// command has to.
type guard struct {
	files.System
	workspace  *workspace.Workspace
	isRecorded func(path string) (bool, error)
}

func newGuard(ctx context.Context, env Env) *guard {
	recorded := &recordedFiles{env: &env}
	return &guard{env.Files, env.Workspace, func(path string) (bool, error) { return recorded.holds(ctx, path) }}
}

// CheckSave implements [files.System].
func (g *guard) CheckSave(name string, opt files.SaveOptions) error {
	path, err := g.Resolve(name)
	if err != nil {
		return err
	}
	if err := g.refusal(name, path, opt); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return g.System.CheckSave(name, opt)
}

func (g *guard) refusal(name, path string, opt files.SaveOptions) error {
	addsKey := opt.KeySet && filepath.Base(path) == workspace.KeySetName
	if !addsKey && g.workspace.Reserves(g.System, path) {
		return ErrWorkspaceFile
	}
	old, err := g.Lstat(name)
	if replaces := err == nil && !old.IsDir(); !replaces {
		return nil
	}
	if !opt.KeySet && old.Mode().IsRegular() && holdsPrivateKeys(g.System, name) {
		return ErrKeyFile
	}
	if target, err := g.Stat(name); err == nil && target.IsDir() {
		// A save replaces the link to a folder, which Resolve has followed.
		dir, base := filepath.Split(name)
		if dir, err = g.Resolve(dir + "."); err != nil {
			return err
		}
		path = filepath.Join(dir, base)
	}
	switch recorded, err := g.isRecorded(path); {
	case err != nil:
		return fmt.Errorf("not replaced, since the ledger cannot tell whether it is recorded: %w", err)
	case recorded:
		return ErrRecordedFile
	}
	return nil
}

// holdsPrivateKeys reports whether a file is a ledger's key or a key set that can
// sign, wherever it is kept. A set of public keys can be fetched again.
func holdsPrivateKeys(sys files.System, name string) bool {
	file, err := files.Open(sys, name)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 1<<20))
	if bytes.Contains(head, []byte("\nPRIVATE+KEY+")) {
		return true
	}
	set, err := security.ReadKeySet(bytes.NewReader(head))
	return err == nil && slices.ContainsFunc(set.Keys(), (*security.Key).CanSign)
}
