package workspacecmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/files"
)

// Backup is workspace backup.
type Backup struct {
	File  string `arg:"" path:"out" help:"The file to write, a .tar.gz.age. Its passphrase is asked for, or is in TRUSTBENCH_PASSPHRASE."`
	Plain bool   `help:"Write a .tar.gz with no encryption, in which the private keys can be read."`
	Force bool   `help:"Replace the file if it exists."`
}

// BackedUp is the result of workspace backup.
type BackedUp struct {
	File string `json:"file"`
	workspace.Contents
	Encrypted bool `json:"encrypted"`
}

// Title implements [action.Action].
func (*Backup) Title() string { return "A backup of the workspace" }

// Run implements [action.Of].
func (b *Backup) Run(ctx context.Context, env *action.Env) (*BackedUp, error) {
	path, err := env.Files.Resolve(b.File)
	if err != nil {
		return nil, err
	}
	if files.Within(env.Workspace.Dir(), path) {
		return nil, fmt.Errorf("%s: a backup inside the workspace would be lost with it", b.File)
	}
	folder := filepath.Dir(path)
	files.RemoveLeftovers(env.Files, folder)
	if !env.Workspace.HoldsData() {
		return nil, fmt.Errorf("%s: the workspace holds no data to back up", env.Workspace.Dir())
	}
	env.Progress("Backing up", 0, 0)
	// A backup that is of no use must not take the place of a good one.
	found, err := examine(ctx, env.Workspace)
	if err != nil {
		return nil, fmt.Errorf("no backup was written: %w", err)
	}
	if len(found.problems) > 0 {
		return nil, action.CheckWorkspace().For(fmt.Errorf("no backup was written: %s", details(found.problems)))
	}
	tracked, err := env.TrackedFolders(ctx, folder)
	if err != nil {
		return nil, err
	}
	for _, f := range tracked {
		if f.Whole {
			return nil, fmt.Errorf("%s: it would join the recorded folder %s, with your private keys; choose another place",
				b.File, f.Path)
		}
	}
	result := &BackedUp{File: b.File, Encrypted: !b.Plain}
	// The passphrase is asked for inside Save, so that a name that is taken is refused first.
	return result, files.Save(env.Files, b.File, files.SaveOptions{Overwrite: b.Force, Private: true}, func(w io.Writer) (err error) {
		result.Contents, err = b.write(ctx, env, w)
		return err
	})
}

func (b *Backup) write(ctx context.Context, env *action.Env, w io.Writer) (workspace.Contents, error) {
	if b.Plain {
		return env.Workspace.Backup(ctx, w)
	}
	passphrase, err := env.Passphrase(true)
	if err != nil {
		return workspace.Contents{}, err
	}
	contents, err := env.Workspace.BackupEncrypted(ctx, w, passphrase)
	if errors.Is(err, workspace.ErrNoPassphrase) {
		err = view.Remedy{
			Goal: "write the backup", Flag: "type one on a terminal, set TRUSTBENCH_PASSPHRASE, or give --plain",
		}.For(err)
	}
	return contents, err
}

// View implements [action.Result].
func (b *BackedUp) View() view.View {
	secrecy, note := "not encrypted", "It holds your private keys, unencrypted, and none of the folders that you track."
	if b.Encrypted {
		secrecy = "encrypted"
		note = "It holds your private keys, and none of the folders that you track. Nobody can open it without the passphrase."
	}
	return view.View{
		Sentence: "Backed up " + describe(b.Contents) + " to " + view.Printable(b.File) + ".",
		Basis:    []string{"every record checked first", secrecy},
		Notes:    []string{note},
	}
}
