package network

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
func (t *Tab) New() {
	t.desk.AskToSave(t, func() {
		t.opening.abandon()
		t.adopt(newModel(new(topology.Graph), "", t.model.weights))
	})
}

// Browse implements [desk.Opener].
func (t *Tab) Browse() { t.desk.ChooseFile(format.Extensions(), t.Open) }

// Open implements [desk.Opener]. What is on show stays until the file has been read.
func (t *Tab) Open(path string) {
	wanted := t.opening.begin()
	t.opening.job = t.desk.Run([]string{"net", "info", "--", path}, func(o command.Outcome) {
		info, ok := o.Result.(*netcmd.InfoResult)
		if !ok || !wanted() {
			return
		}
		t.load(info.Graph, path, func() {
			t.desk.OnOpened(path)
			t.desk.Status(strings.Join(append([]string{info.View().Sentence}, netcmd.CleanupNotes(info.Graph)...), " "))
		})
	})
}

// load places and analyses a network in the background, shows it, and calls then.
func (t *Tab) load(g *topology.Graph, source string, then func()) {
	wanted, weights := t.opening.begin(), t.model.weights
	var m *model
	t.opening.job = t.desk.Work(lang.L("Drawing the network"), func(ctx context.Context, _ *action.Env) error {
		placed, err := layout.Complete(ctx, g)
		if err == nil {
			m = newModel(placed, source, weights)
		}
		return err
	}, func(err error) {
		if err != nil || !wanted() {
			return
		}
		show := func() {
			t.adopt(m)
			then()
		}
		if t.desk.InLesson() { // its steps go on, whatever was tried between them
			show()
		} else {
			t.desk.AskToSave(t, show)
		}
	})
}

// Unsaved implements [desk.Editor].
func (t *Tab) Unsaved() bool { return t.model.doc.unsaved() }

// Save implements [desk.Editor].
func (t *Tab) Save(saved func()) {
	if t.model.doc.inFile() {
		t.saveTo(t.model.doc.source, saved)
	} else {
		t.SaveAs(saved)
	}
}

// SaveAs implements [desk.Editor].
func (t *Tab) SaveAs(saved func()) {
	suggested := "network" + format.Extensions()[0]
	if t.model.doc.inFile() {
		suggested = filepath.Base(t.model.doc.source)
	}
	t.desk.ChooseTarget(lang.L("Save the network"), suggested, func(path string) { t.saveTo(path, saved) })
}

func (t *Tab) saveTo(path string, saved func()) {
	doc, g := t.model.doc, t.model.graph()
	t.desk.Work(lang.L("Saving the network"), func(_ context.Context, env *action.Env) error {
		return write(env.Files, path, g)
	}, func(err error) {
		if err != nil {
			return
		}
		doc.source, doc.saved = path, g
		t.refresh()
		t.desk.OnOpened(path)
		t.desk.Status(fmt.Sprintf(lang.L("Saved %s."), path))
		saved()
	})
}

// withFile calls then with the name of a file that holds the network as it is
// now, since commands read files. Unsaved work goes to a draft in the workspace.
func (t *Tab) withFile(then func(path string)) {
	doc, g := t.model.doc, t.model.graph()
	// A lesson's files are made afresh at each step, so its source may be gone.
	if doc.source != "" && !doc.unsaved() && (!doc.inFile() || !t.desk.InLesson()) {
		then(doc.source)
		return
	}
	draft := t.desk.OwnPath("drawing.graphml")
	t.running.job = t.desk.Work(lang.L("Saving a draft"), func(_ context.Context, env *action.Env) error {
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
