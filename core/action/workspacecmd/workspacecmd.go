// Package workspacecmd holds the actions that carry a workspace to another disk
// or machine: [Backup] and [Restore].
package workspacecmd

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// Commands are the subcommands of workspace.
type Commands struct {
	Backup  Backup  `cmd:"" help:"Write the ledger, keys, trusted signers and history to one private file."`
	Restore Restore `cmd:"" help:"Check a backup and make it the workspace."`
}

// Backup is workspace backup.
type Backup struct {
	File  string `arg:"" path:"out" help:"The archive to write, a .tar.gz."`
	Force bool   `help:"Replace the file if it exists."`
}

// BackedUp is the result of workspace backup.
type BackedUp struct {
	File string `json:"file"`
	workspace.Contents
}

// Run implements [action.Action].
func (b *Backup) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	if path, err := env.Files.Resolve(b.File); err == nil && files.Within(env.Workspace.Dir(), path) {
		return nil, fmt.Errorf("%s: a backup inside the workspace would be lost with it", b.File)
	}
	if !env.Workspace.HoldsData() {
		return nil, fmt.Errorf("%s: the workspace holds no data to back up", env.Workspace.Dir())
	}
	env.Progress("Backing up", 0, 0)
	// A backup that restore would refuse must not take the place of a good one.
	if err := checkLedger(ctx, env.Workspace); err != nil {
		return nil, err
	}
	result := &BackedUp{File: b.File}
	return result, files.Save(env.Files, b.File, files.SaveOptions{Overwrite: b.Force, Private: true}, func(w io.Writer) (err error) {
		result.Contents, err = env.Workspace.Backup(ctx, w)
		return err
	})
}

// View implements [action.Result].
func (b *BackedUp) View() action.View {
	return action.View{
		Sentence: "Backed up " + describe(b.Contents) + " to " + action.Printable(b.File) + ".",
		Notes:    []string{"It holds your private keys, unencrypted, and none of the folders that you track."},
	}
}

// Restore is workspace restore.
type Restore struct {
	File  string `arg:"" path:"in" help:"An archive that workspace backup wrote."`
	Force bool   `help:"Replace a workspace that holds data, and keep that one beside it."`
}

// Restored is the result of workspace restore.
type Restored struct {
	Workspace string `json:"workspace"`
	workspace.Contents
	Kept string `json:"kept,omitempty"` // where the replaced workspace is
}

// Run implements [action.Action].
func (r *Restore) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	archive, err := env.Open(ctx, r.File, "Restoring")
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	contents, kept, err := env.Workspace.Restore(ctx, archive, workspace.RestoreOptions{
		Force: r.Force, Now: env.Now(),
		Check: func(staged *workspace.Workspace) error { return checkLedger(ctx, staged) },
	})
	if broken, ok := errors.AsType[*provenance.BrokenError](err); ok {
		err = fmt.Errorf("%w (%s)", workspace.ErrDamagedBackup, broken.Detail)
	}
	switch {
	case errors.Is(err, workspace.ErrHoldsData):
		return nil, fmt.Errorf("%s: %w", env.Workspace.Dir(), err)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", r.File, err)
	}
	return &Restored{Workspace: env.Workspace.Dir(), Contents: contents, Kept: kept}, nil
}

// View implements [action.Result].
func (r *Restored) View() action.View {
	notes := []string{"If a tracked folder is now at another path, say so with: dna attach OLD NEW"}
	if r.Kept != "" {
		notes = append(notes, "The workspace that was there is kept in "+action.Printable(r.Kept)+".")
	}
	return action.View{Sentence: "Restored " + describe(r.Contents) + " to " + action.Printable(r.Workspace) + ".", Notes: notes}
}

// checkLedger replays the ledger, which checks every record against its signed head.
func checkLedger(ctx context.Context, ws *workspace.Workspace) error {
	_, err := provenance.Open(provenance.Config{DB: ws.DB(), Keys: ws}).Folders(ctx)
	return err
}

func describe(c workspace.Contents) string {
	return action.Count(c.Files, "file") + " (" + humanize.IBytes(uint64(c.Bytes)) + ")"
}
