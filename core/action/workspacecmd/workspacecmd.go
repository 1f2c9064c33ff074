// Package workspacecmd holds the actions that look after a workspace: [Check] finds and
// mends damage, and [Backup] and [Restore] carry it to another disk or machine.
package workspacecmd

import (
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/provenance"
)

// Commands are the subcommands of workspace.
type Commands struct {
	Check   Check   `cmd:"" help:"Read every file of the workspace, and find or mend damage."`
	Backup  Backup  `cmd:"" help:"Write the ledger, keys, trusted signers and history to one encrypted file."`
	Restore Restore `cmd:"" help:"Check a backup and make it the workspace."`
}

func ledgerOf(ws *workspace.Workspace) *provenance.Ledger {
	return provenance.Open(ws.Ledger())
}

func describe(c workspace.Contents) string {
	return view.Count(c.Files, "file") + " (" + humanize.IBytes(uint64(c.Bytes)) + ")"
}
