// Package workspacecmd holds the actions that carry a workspace to another disk
// or machine: [Backup] and [Restore].
package workspacecmd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/security"
)

// Commands are the subcommands of workspace.
type Commands struct {
	Backup  Backup  `cmd:"" help:"Write the ledger, keys, trusted signers and history to one encrypted file."`
	Restore Restore `cmd:"" help:"Check a backup and make it the workspace."`
}

func ledgerOf(ws *workspace.Workspace) *provenance.Ledger {
	return provenance.Open(ws.Ledger())
}

// check replays the ledger, which checks every record against its signed head.
// If that passes, cannotSign says what is wrong with a private key, if anything.
func check(ctx context.Context, ws *workspace.Workspace) (cannotSign, err error) {
	if err := ledgerOf(ws).CheckKey(ctx); errors.Is(err, provenance.ErrKeyMissing) {
		return err, nil
	} else if err != nil {
		return nil, err
	}
	set, err := ws.ReadFile(workspace.KeySetName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if _, err := security.ReadKeySet(bytes.NewReader(set)); err != nil {
		return fmt.Errorf("%s is damaged: %w", workspace.KeySetName, err), nil
	}
	return nil, nil
}

func describe(c workspace.Contents) string {
	return view.Count(c.Files, "file") + " (" + humanize.IBytes(uint64(c.Bytes)) + ")"
}
