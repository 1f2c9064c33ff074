package editor

import (
	"context"
	"errors"
	"io"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/ui/desk/drafts"
)

// startDrafts keeps drafts from now on, in inherited unless that is nil.
func (e *Editor) startDrafts(inherited *drafts.Draft) {
	e.drafts.Close()
	e.drafts = drafts.Start(e.desk, nativeExtension, inherited)
}

// followDraft has the draft hold what is unsaved now.
func (e *Editor) followDraft() {
	switch g := e.Graph(); {
	case !e.Unsaved() && e.drafted != nil:
		e.Discard()
	case e.Unsaved() && e.drafted != g:
		e.drafted = g
		e.drafts.Keep(func(w io.Writer) error { return format.Write(nativeExtension, w, g) })
	}
}

// Discard implements [desk.Editor].
func (e *Editor) Discard() {
	e.drafted = nil
	e.drafts.Remove()
}

// recoverDraft reopens a drawing that was neither saved nor discarded. If
// something else is opened first, the draft waits for the next start.
func (e *Editor) recoverDraft(left *drafts.Draft) {
	e.load(func(ctx context.Context, env *action.Env) (*topology.Graph, error) {
		g, err := netcmd.Source{File: left.Path()}.Load(ctx, env)
		if damage := new(format.Error); errors.As(err, &damage) && ctx.Err() == nil {
			err = errors.Join(err, left.SetAside())
		}
		return g, err
	}, "", func() {
		e.startDrafts(left)
		e.abandoned = nil
		e.doc.orphan()
		e.changed()
		e.desk.Status("This drawing was not saved when Trustbench last ended, and has been restored.")
	})
}
