package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/layout"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/drafts"
)

// Opener brings another network into an editor: a file, a sample, a generated one or an empty drawing.
type Opener struct {
	editor    *Editor
	desk      *desk.Desk
	opening   desk.Latest
	abandoned *drafts.Draft // claimed at the start, and not yet reopened
}

// New implements [desk.Editor].
func (o *Opener) New() {
	o.desk.AskToSave(o.editor.Saver, func() {
		o.opening.Abandon()
		o.adoptNow(new(topology.Graph), "")
	})
}

// Browse implements [desk.Opener].
func (o *Opener) Browse() { o.desk.ChooseFile(format.Extensions(), o.Open) }

// Open implements [desk.Opener]. What is on show stays until the file has been read.
func (o *Opener) Open(path string) {
	info := command.New[netcmd.Info]()
	info.File = path
	o.open(*info)
}

// open reads a file as info says, and asks the user what a table leaves in doubt.
func (o *Opener) open(info netcmd.Info) {
	wanted := o.opening.Begin()
	var outcome command.Outcome
	var alike *format.SpellingError
	var doubt *format.ColumnsError
	o.opening.Job = o.desk.Work("Reading the network", func(ctx context.Context, env *action.Env) error {
		outcome = command.Run(ctx, env, &info)
		if errors.As(outcome.Err, &alike) || errors.As(outcome.Err, &doubt) {
			return nil // the user can say
		}
		return outcome.Err
	}, func(err error) {
		switch {
		case err != nil || !wanted():
		case alike != nil:
			o.askExactIDs(info, alike)
		case doubt != nil:
			o.askColumns(info, doubt)
		default:
			o.desk.OnRun(outcome)
			o.show(info.Source, outcome)
		}
	})
}

// show shows the network that net info has read. If the user had to say how to read it, the file's
// name alone would not give a command this network, and so the document has no source.
func (o *Opener) show(from netcmd.Source, outcome command.Outcome) {
	read := outcome.Result.(*netcmd.InfoResult)
	if !from.ExactIDs && from.Columns == (format.Columns{}) {
		o.Load(read.Graph, from.File, func() { o.opened(outcome, read) })
		return
	}
	o.Load(read.Graph, "", func() {
		o.editor.doc.origin = newOrigin(o.desk.Env, from.File, read.Graph)
		o.editor.changed() // for its name
		o.desk.OnOpened(from.File)
		o.opened(outcome, read)
	})
}

// opened tells what was dropped, merged or made up, and asks how to link a table of positions.
func (o *Opener) opened(outcome command.Outcome, info *netcmd.InfoResult) {
	e := o.editor
	if e.doc.inFile() {
		o.desk.OnOpened(e.doc.source)
		e.view.Opened(outcome)
	}
	report := withAdvice(info.View().Sentence, info)
	if unplaced := info.Nodes - info.NodesWithPositions; unplaced > 0 {
		report += fmt.Sprintf(" Made up a position for %s, for the drawing only.", view.Count(unplaced, "node"))
	}
	o.desk.Status(report)
	if !e.doc.inPlace && info.Links == 0 && info.NodesWithPositions > 1 {
		e.commands.askRange()
	}
}

// askExactIDs opens an edge list with ids that are nearly alike, if the user says that they differ.
func (o *Opener) askExactIDs(info netcmd.Info, alike *format.SpellingError) {
	question := fmt.Sprintf("In %s %v. If all such ids are different nodes, it can be opened as it is.",
		filepath.Base(info.File), alike)
	o.desk.Ask(question, "Open as different nodes", func(yes bool) {
		if yes {
			info.ExactIDs = true
			o.open(info)
		}
	})
}

// StopOpening gives up any network that is on its way.
func (o *Opener) StopOpening() { o.opening.Abandon() }

// Load lays out and analyses a network in the background, shows it, and calls
// then. source is the file or sample that holds g, or empty.
func (o *Opener) Load(g *topology.Graph, source string, then func()) {
	o.load(func(context.Context, *action.Env) (*topology.Graph, error) { return g, nil }, source, then)
}

func (o *Opener) load(read func(context.Context, *action.Env) (*topology.Graph, error), source string, then func()) {
	wanted := o.opening.Begin()
	prepare, prepared := o.editor.view.Opening()
	var g *topology.Graph
	var from origin
	o.opening.Job = o.desk.Work("Drawing the network", func(ctx context.Context, env *action.Env) (err error) {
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
			o.adopt(doc, prepared)
			then()
		}
		if o.desk.InLesson() { // its steps go on, whatever was tried between them
			show()
		} else {
			o.desk.AskToSave(o.editor.Saver, show)
		}
	})
}

// Read reads a network in the background, and hands it to then without showing it.
func (o *Opener) Read(source netcmd.Source, then func(*topology.Graph)) {
	wanted := o.opening.Begin()
	var g *topology.Graph
	o.opening.Job = o.desk.Work("Reading the network", func(ctx context.Context, env *action.Env) (err error) {
		g, err = source.Load(ctx, env)
		return err
	}, func(err error) {
		if err == nil && wanted() {
			then(g)
		}
	})
}

// adoptNow shows a network that is too small to need the background.
func (o *Opener) adoptNow(g *topology.Graph, source string) {
	prepare, show := o.editor.view.Opening()
	prepare(g)
	o.adopt(newDocument(g, source), show)
}

func (o *Opener) adopt(doc *document, show func()) {
	e := o.editor
	e.doc, e.selected, e.tool = doc, Selection{}, moveTool
	if doc.graph.Len() == 0 {
		e.tool = nodeTool
	}
	o.remember()
	show()
	e.changed()
	e.canvas.Fit()
}
