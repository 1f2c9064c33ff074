package editor

import (
	"context"
	"fmt"
	"io"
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

// title names the document in a sentence.
func (d *document) title() string {
	name, isSample := strings.CutPrefix(d.source, netcmd.SamplePrefix)
	switch {
	case d.source == "":
		name = lang.L("The drawing")
	case isSample:
		name = fmt.Sprintf(lang.L("The sample “%s”"), name)
	default:
		name = filepath.Base(name)
	}
	if d.unsaved() {
		return name + " " + lang.L("(not saved)")
	}
	return name
}

// inFile reports whether the document has a file to be saved to.
func (d *document) inFile() bool {
	return d.source != "" && !strings.HasPrefix(d.source, netcmd.SamplePrefix)
}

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
		e.Load(info.Graph, path, func() {
			e.desk.OnOpened(path)
			e.desk.Status(strings.Join(append([]string{info.View().Sentence}, netcmd.CleanupNotes(info.Graph)...), " "))
		})
	})
}

// Load places and analyses a network in the background, shows it, and calls then.
func (e *Editor) Load(g *topology.Graph, source string, then func()) {
	wanted := e.opening.Begin()
	prepare, prepared := e.view.Opening()
	e.opening.Job = e.desk.Work(lang.L("Drawing the network"), func(ctx context.Context, _ *action.Env) error {
		var err error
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

// Unsaved implements [desk.Editor].
func (e *Editor) Unsaved() bool { return e.doc.unsaved() }

// Save implements [desk.Editor].
func (e *Editor) Save(saved func()) {
	if e.doc.inFile() {
		e.saveTo(e.doc.source, saved)
	} else {
		e.SaveAs(saved)
	}
}

// SaveAs implements [desk.Editor].
func (e *Editor) SaveAs(saved func()) {
	suggested := "network" + format.Extensions()[0]
	if e.doc.inFile() {
		suggested = filepath.Base(e.doc.source)
	}
	e.desk.ChooseTarget(lang.L("Save the network"), suggested, func(path string) { e.saveTo(path, saved) })
}

func (e *Editor) saveTo(path string, saved func()) {
	doc, g := e.doc, e.Graph()
	e.desk.Work(lang.L("Saving the network"), func(_ context.Context, env *action.Env) error {
		return write(env.Files, path, g)
	}, func(err error) {
		if err != nil {
			return
		}
		doc.source, doc.saved = path, g
		e.changed()
		e.desk.OnOpened(path)
		e.desk.Status(fmt.Sprintf(lang.L("Saved %s."), path))
		saved()
	})
}

// WithFile calls then with the name of a file that holds the network as it is
// now, since commands read files. Unsaved work goes to a draft in the workspace.
func (e *Editor) WithFile(then func(path string)) {
	doc, g := e.doc, e.Graph()
	// A lesson's files are made afresh at each step, so its source may be gone.
	if doc.source != "" && !doc.unsaved() && (!doc.inFile() || !e.desk.InLesson()) {
		then(doc.source)
		return
	}
	draft := e.desk.OwnPath("drawing.graphml")
	e.desk.Work(lang.L("Saving a draft"), func(_ context.Context, env *action.Env) error {
		if err := env.Files.MkdirAll(filepath.Dir(draft), 0o700); err != nil {
			return err
		}
		return write(env.Files, draft, g)
	}, func(err error) {
		if err == nil {
			then(draft)
		}
	})
}

func write(sys files.System, path string, g *topology.Graph) error {
	return files.Save(sys, path, files.SaveOptions{Overwrite: true}, func(w io.Writer) error {
		return format.Write(path, w, g)
	})
}
