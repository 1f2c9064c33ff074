package editor

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/layout"
)

// New implements [desk.Editor].
func (e *Editor) New() {
	e.desk.AskToSave(e, func() {
		e.opening.Abandon()
		e.adoptNow(new(topology.Graph), "")
	})
}

// Browse implements [desk.Opener].
func (e *Editor) Browse() { e.desk.ChooseFile(format.Extensions(), e.Open) }

// Open implements [desk.Opener]. What is on show stays until the file has been read.
func (e *Editor) Open(path string) {
	wanted := e.opening.Begin()
	e.opening.Job = e.desk.Run([]string{"net", "info", "--", path}, func(o command.Outcome) {
		info, ok := o.Result.(*netcmd.InfoResult)
		if !ok || !wanted() {
			return
		}
		g := info.Graph
		e.Load(g, path, func() {
			if e.doc.inFile() {
				e.desk.OnOpened(path)
			}
			e.desk.Status(strings.Join(append([]string{info.View().Sentence}, netcmd.CleanupNotes(g)...), " "))
			if !e.doc.inPlace && g.Links() == 0 && g.Len() > 1 && g.Node(0).Placed { // a table of positions
				e.askRange()
			}
		})
	})
}

// Load places and analyses a network in the background, shows it, and calls
// then. source is the file or sample that holds g, or empty.
func (e *Editor) Load(g *topology.Graph, source string, then func()) {
	e.load(func(context.Context, *action.Env) (*topology.Graph, error) { return g, nil }, source, then)
}

func (e *Editor) load(read func(context.Context, *action.Env) (*topology.Graph, error), source string, then func()) {
	wanted := e.opening.Begin()
	prepare, prepared := e.view.Opening()
	var g *topology.Graph
	e.opening.Job = e.desk.Work(lang.L("Drawing the network"), func(ctx context.Context, env *action.Env) (err error) {
		if g, err = read(ctx, env); err != nil {
			return err
		}
		if g, err = layout.Complete(ctx, g); err == nil {
			prepare(g)
		}
		return err
	}, func(err error) {
		if err != nil || !wanted() {
			return
		}
		show := func() {
			e.adopt(newDocument(g, source), prepared)
			then()
		}
		if e.desk.InLesson() { // its steps go on, whatever was tried between them
			show()
		} else {
			e.desk.AskToSave(e, show)
		}
	})
}

// joinRatings takes labels, trust and resources from a CSV file, as one edit.
func (e *Editor) joinRatings(table string) {
	was := e.Graph()
	e.withSnapshot(func(path string) {
		e.desk.Run([]string{"net", "info", "--ratings=" + table, "--", path}, func(o command.Outcome) {
			if !e.stillIs(was, o.Err) {
				return
			}
			change := rate(was, o.Result.(*netcmd.InfoResult).Graph)
			if len(change.after.nodes) > 0 {
				e.do(change)
			}
			report := fmt.Sprintf(lang.L("%s changed %s."), filepath.Base(table), action.Count(len(change.after.nodes), "node"))
			e.desk.Status(strings.Join(append([]string{report}, o.Result.View().Notes...), " "))
		})
	})
}
