package editor

import (
	"context"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/topology"
)

const lastFileKey = "network.file"

// remember notes which file is open, if any, for the next start.
func (e *Editor) remember() {
	if path, err := e.desk.Env.Files.Resolve(e.doc.source); err == nil && e.doc.inFile() {
		e.desk.Prefs.SetString(lastFileKey, path)
	} else {
		e.desk.Prefs.RemoveValue(lastFileKey)
	}
}

// reopen shows the file that was open last time. Nobody asked for it, so it
// gives way in silence if it cannot be read or the user has begun to draw.
func (e *Editor) reopen(path string) {
	wanted := e.opening.Begin()
	var g *topology.Graph
	var unreadable error
	e.opening.Job = e.desk.Work("Reading the network", func(ctx context.Context, env *action.Env) error {
		g, unreadable = netcmd.Source{File: path}.Load(ctx, env)
		return nil
	}, func(error) {
		if unreadable == nil && wanted() && !e.Unsaved() {
			e.Load(g, path, func() {})
		}
	})
}
