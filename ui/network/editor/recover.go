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
func (s *Saver) startDrafts(inherited *drafts.Draft) {
	s.drafts.Close()
	s.drafts = drafts.Start(s.desk, nativeExtension, inherited)
}

// followDraft has the draft hold what is unsaved now.
func (s *Saver) followDraft() {
	switch g := s.editor.Graph(); {
	case !s.Unsaved() && s.drafted != nil:
		s.Discard()
	case s.Unsaved() && s.drafted != g:
		s.drafted = g
		s.drafts.Keep(func(w io.Writer) error { return format.Write(nativeExtension, w, g) })
	}
}

// Discard implements [desk.Editor].
func (s *Saver) Discard() {
	s.drafted = nil
	s.drafts.Remove()
}

// recoverDraft reopens a drawing that was neither saved nor discarded. If
// something else is opened first, the draft waits for the next start.
func (o *Opener) recoverDraft(left *drafts.Draft) {
	e := o.editor
	o.load(func(ctx context.Context, env *action.Env) (*topology.Graph, error) {
		g, err := netcmd.Source{File: left.Path()}.Load(ctx, env)
		if damage := new(format.Error); errors.As(err, &damage) && ctx.Err() == nil {
			err = errors.Join(err, left.SetAside())
		}
		return g, err
	}, "", func() {
		e.Saver.startDrafts(left)
		o.abandoned = nil
		e.doc.orphan()
		e.changed()
		o.desk.Status("This drawing was not saved when Trustbench last ended, and has been restored.")
	})
}
