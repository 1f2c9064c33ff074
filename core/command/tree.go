package command

import (
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/action/workspacecmd"
)

// Tree is every command of the four labs.
type Tree struct {
	Net netcmd.Commands `cmd:"" help:"Elect a network's central node."`

	DNA dnacmd.Commands `cmd:"" name:"dna" help:"Record and verify the history of files."`

	HTTP httpcmd.Commands `cmd:"" name:"http" help:"Sign, send and replay requests."`

	Serve httpcmd.Serve `cmd:"" help:"Run the guarded server."`

	Queue queuecmd.Commands `cmd:"" help:"See who is served under overload."`

	Workspace workspacecmd.Commands `cmd:"" help:"Back up and restore your ledger, keys and history."`
}
