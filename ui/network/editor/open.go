package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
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
	var o command.Outcome
	e.opening.Job = e.desk.Work(lang.L("Reading the network"), func(ctx context.Context, env *action.Env) error {
		if o = command.Run(ctx, env, []string{"net", "info", "--", path}); errors.Is(o.Err, format.ErrUnnamedColumns) {
			return nil // the user can say
		}
		return o.Err
	}, func(err error) {
		switch {
		case err != nil || !wanted():
		case o.Err != nil:
			e.offerPositions(path)
		default:
			e.desk.OnRun(o)
			info := o.Result.(*netcmd.InfoResult)
			e.Load(info.Graph, path, func() { e.opened(info) })
		}
	})
}

// opened tells what was dropped or merged, and asks how to link a table of positions.
func (e *Editor) opened(info *netcmd.InfoResult) {
	if e.doc.inFile() {
		e.desk.OnOpened(e.doc.source)
	}
	e.desk.Status(strings.Join(append([]string{info.View().Sentence}, netcmd.CleanupNotes(info.Graph)...), " "))
	if !e.doc.inPlace && info.Links == 0 && info.NodesWithPositions > 1 {
		e.askRange()
	}
}

// offerPositions opens a table of three unnamed columns as positions, if the
// user says that they are. No command reads it so without a radius, and so the
// document has no source.
func (e *Editor) offerPositions(path string) {
	question := fmt.Sprintf(lang.L("Are the columns of %s id, x and y? If they are source, target and weight, add a header that says so."), filepath.Base(path))
	e.desk.Ask(question, lang.L("Open as positions"), func(yes bool) {
		if !yes {
			return
		}
		e.load(func(_ context.Context, env *action.Env) (*topology.Graph, error) {
			file, err := files.Open(env.Files, path)
			if err != nil {
				return nil, err
			}
			defer file.Close()
			return format.ReadPositions(path, file, true)
		}, "", func() {
			e.desk.OnOpened(path)
			e.askRange()
		})
	})
}

// StopOpening gives up any network that is on its way.
func (e *Editor) StopOpening() { e.opening.Abandon() }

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
