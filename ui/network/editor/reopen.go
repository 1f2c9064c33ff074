package editor

import (
	"context"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/topology"
)

const lastFileKey = "network.file"

// remember notes which file is open, if any, for the next start.
func (o *Opener) remember() {
	if path, err := o.desk.Env.Files.Resolve(o.editor.doc.source); err == nil && o.editor.doc.inFile() {
		o.desk.Prefs.SetString(lastFileKey, path)
	} else {
		o.desk.Prefs.RemoveValue(lastFileKey)
	}
}

// reopen shows the file that was open last time. Nobody asked for it, so it
// gives way in silence if it cannot be read or the user has begun to draw.
func (o *Opener) reopen(path string) {
	wanted := o.opening.Begin()
	var g *topology.Graph
	var unreadable error
	o.opening.Job = o.desk.Work("Reading the network", func(ctx context.Context, env *action.Env) error {
		g, unreadable = netcmd.Source{File: path}.Load(ctx, env)
		return nil
	}, func(error) {
		if unreadable == nil && wanted() && !o.editor.Saver.Unsaved() {
			o.Load(g, path, func() {})
		}
	})
}
