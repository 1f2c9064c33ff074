package editor

import (
	"context"
	"errors"
	"os"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

func (e *Editor) draftFolder() string { return e.desk.OwnPath("drafts") }

// startDrafts keeps drafts from now on, in inherited unless that is nil.
func (e *Editor) startDrafts(inherited *draft) {
	e.drafter.close()
	do := e.desk.Do
	e.drafter = newDrafter(e.draftFolder(), inherited, func(err error) {
		do(func() { e.desk.Status(lang.L("No draft could be kept, so save your work:") + " " + err.Error()) })
	})
}

// followDraft has the draft hold what is unsaved now.
func (e *Editor) followDraft() {
	var unsaved *topology.Graph
	if e.Unsaved() {
		unsaved = e.Graph()
	}
	if unsaved != e.drafted {
		e.drafted = unsaved
		e.drafter.keep(unsaved)
	}
}

// Discard implements [desk.Editor].
func (e *Editor) Discard() { e.drafter.keep(nil) }

// recoverDraft reopens a drawing that was neither saved nor discarded. If
// something else is opened first, the draft waits for the next start.
func (e *Editor) recoverDraft(left *draft) {
	e.load(func(ctx context.Context, env *action.Env) (*topology.Graph, error) {
		g, err := netcmd.Source{File: left.path}.Load(ctx, env)
		if damage := new(format.Error); errors.As(err, &damage) && ctx.Err() == nil {
			// Set aside, or it would hide older drafts and complain at every start.
			err = errors.Join(err, os.Rename(left.path, left.path+".damaged"))
		}
		return g, err
	}, "", func() {
		e.startDrafts(left)
		e.abandoned = nil
		e.doc.orphan()
		e.changed()
		e.desk.Status(lang.L("This drawing was not saved when Trustbench last ended, and has been restored."))
	})
}
