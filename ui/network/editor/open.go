package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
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
	var alike *format.SpellingError
	e.opening.Job = e.desk.Work("Reading the network", func(ctx context.Context, env *action.Env) error {
		o = command.RunLine(ctx, env, []string{"net", "info", "--", path})
		if errors.As(o.Err, &alike) || errors.Is(o.Err, format.ErrUnnamedColumns) {
			return nil // the user can say
		}
		return o.Err
	}, func(err error) {
		switch {
		case err != nil || !wanted():
		case alike != nil:
			e.offerExactIDs(path, alike)
		case o.Err != nil:
			e.offerPositions(path)
		default:
			e.desk.OnRun(o)
			info := o.Result.(*netcmd.InfoResult)
			e.Load(info.Graph, path, func() { e.opened(info) })
		}
	})
}

// opened tells what was dropped, merged or made up, and asks how to link a table of positions.
func (e *Editor) opened(info *netcmd.InfoResult) {
	if e.doc.inFile() {
		e.desk.OnOpened(e.doc.source)
	}
	v := info.View()
	report := append([]string{v.Sentence}, v.Notes...)
	if unplaced := info.Nodes - info.NodesWithPositions; unplaced > 0 {
		report = append(report, fmt.Sprintf("Made up a position for %s, for the drawing only.", view.Count(unplaced, "node")))
	}
	e.desk.Status(strings.Join(report, " "))
	if !e.doc.inPlace && info.Links == 0 && info.NodesWithPositions > 1 {
		e.askRange()
	}
}

// offerPositions opens a table of three unnamed columns as positions, if the user says that they are.
func (e *Editor) offerPositions(path string) {
	question := fmt.Sprintf("Are the columns of %s id, x and y? If they are source, target and weight, add a header that says so.", filepath.Base(path))
	e.offer(question, "Open as positions", path, format.Options{Positions: true}, e.askRange)
}

// offerExactIDs opens an edge list with ids that are nearly alike, if the user says that they differ.
func (e *Editor) offerExactIDs(path string, alike *format.SpellingError) {
	question := fmt.Sprintf("In %s %v. If all such ids are different nodes, it can be opened as it is.", filepath.Base(path), alike)
	e.offer(question, "Open as different nodes", path, format.Options{ExactIDs: true}, func() {})
}

// offer opens a table with options, if the user agrees. Its name alone would not
// give a command this network, and so the document has no source.
func (e *Editor) offer(question, verb, path string, options format.Options, then func()) {
	e.desk.Ask(question, verb, func(yes bool) {
		if !yes {
			return
		}
		e.load(func(_ context.Context, env *action.Env) (*topology.Graph, error) {
			file, err := files.Open(env.Files, path)
			if err != nil {
				return nil, err
			}
			defer file.Close()
			return options.Read(path, file)
		}, "", func() {
			e.doc.origin = newOrigin(e.desk.Env, path, e.Graph())
			e.desk.OnOpened(path)
			then()
		})
	})
}

// StopOpening gives up any network that is on its way.
func (e *Editor) StopOpening() { e.opening.Abandon() }

// Load lays out and analyses a network in the background, shows it, and calls
// then. source is the file or sample that holds g, or empty.
func (e *Editor) Load(g *topology.Graph, source string, then func()) {
	e.load(func(context.Context, *action.Env) (*topology.Graph, error) { return g, nil }, source, then)
}

func (e *Editor) load(read func(context.Context, *action.Env) (*topology.Graph, error), source string, then func()) {
	wanted := e.opening.Begin()
	prepare, prepared := e.view.Opening()
	var g *topology.Graph
	var from origin
	e.opening.Job = e.desk.Work("Drawing the network", func(ctx context.Context, env *action.Env) (err error) {
		if g, err = read(ctx, env); err != nil {
			return err
		}
		from = newOrigin(env, source, g)
		if g, err = layout.Complete(ctx, g); err == nil {
			prepare(g)
		}
		return err
	}, func(err error) {
		if err != nil || !wanted() {
			return
		}
		show := func() {
			doc := newDocument(g, source)
			doc.origin = from
			e.adopt(doc, prepared)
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
		e.desk.RunLine([]string{"net", "info", "--ratings=" + table, "--", path}, func(o command.Outcome) {
			if !e.stillIs(was, o.Err) {
				return
			}
			change := rate(was, o.Result.(*netcmd.InfoResult).Graph)
			if len(change.after.nodes) > 0 {
				e.do(change)
			}
			report := fmt.Sprintf("%s changed %s.", filepath.Base(table), view.Count(len(change.after.nodes), "node"))
			e.desk.Status(strings.Join(append([]string{report}, o.Result.View().Notes...), " "))
		})
	})
}
