package editor

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

const nativeExtension = ".graphml"

// Unsaved implements [desk.Editor].
func (e *Editor) Unsaved() bool { return e.doc.unsaved() }

// DocumentName implements [desk.Editor].
func (e *Editor) DocumentName() string {
	if e.doc.inFile() {
		return filepath.Base(e.doc.source)
	}
	return lang.L("the network")
}

// Save implements [desk.Editor]. It asks for a name rather than replace a file
// that may hold more than was read from it.
func (e *Editor) Save(saved func()) {
	if e.doc.inPlace {
		e.saveTo(e.doc.source, saved)
	} else {
		e.SaveAs(saved)
	}
}

// SaveAs implements [desk.Editor]. The name's extension chooses the format.
func (e *Editor) SaveAs(saved func()) {
	e.desk.ChooseTarget(lang.L("Save the network"), e.suggestedName(nativeExtension), func(path string) { e.saveTo(path, saved) })
}

func (e *Editor) suggestedName(extension string) string {
	if !e.doc.inFile() {
		return "network" + extension
	}
	name := filepath.Base(e.doc.source)
	return strings.TrimSuffix(name, filepath.Ext(name)) + extension
}

// saveTo writes the network, which counts as saved only if the file holds all of it.
func (e *Editor) saveTo(path string, saved func()) {
	doc, g := e.doc, e.Graph()
	var lost []string
	e.desk.Work(lang.L("Saving the network"), func(ctx context.Context, env *action.Env) error {
		err := files.Save(env.Files, path, files.SaveOptions{Overwrite: true}, func(w io.Writer) error {
			return netcmd.Export(ctx, path, w, g)
		})
		if err == nil {
			lost = lostIn(ctx, env, path, g)
		}
		return err
	}, func(err error) {
		switch {
		case err != nil:
		case len(lost) > 0:
			e.replaced(doc, path)
			e.desk.Fail(fmt.Errorf(lang.L("%s was written, but the network does not count as saved, since the file leaves out: %s (a %s file keeps everything)"),
				filepath.Base(path), strings.Join(lost, ", "), nativeExtension))
		default:
			doc.source, doc.saved, doc.inPlace = path, g, true
			e.remember()
			e.changed()
			e.desk.OnOpened(path)
			e.desk.Status(fmt.Sprintf(lang.L("Saved %s."), path))
			if !e.Unsaved() { // an edit made during a long save is not in the file
				saved()
			}
		}
	})
}

// lostIn names what a file just written from g lacks.
func lostIn(ctx context.Context, env *action.Env, path string, g *topology.Graph) []string {
	kinds, err := netcmd.LeftOut(ctx, env, path, g)
	if err != nil { // as for a picture
		return []string{lang.L("nodes and links as data")}
	}
	for i, kind := range kinds {
		kinds[i] = lang.L(kind)
	}
	return kinds
}

// replaced notes that a file has been overwritten with less than the whole
// network, which matters if it was the document's own.
func (e *Editor) replaced(doc *document, path string) {
	written, _ := e.desk.Env.Files.Stat(path)
	if source, err := e.desk.Env.Files.Stat(doc.source); err == nil && os.SameFile(source, written) {
		doc.orphan()
		doc.inPlace = false
		e.changed()
	}
}

func (e *Editor) export(extension string) {
	e.desk.ChooseTarget(lang.L("Export the network"), e.suggestedName(extension), e.exportTo)
}

// exportTo writes a copy of what is on show with net convert.
func (e *Editor) exportTo(target string) {
	doc := e.doc
	e.withSnapshot(func(path string) {
		e.desk.RunAside([]string{"net", "convert", "--force", "--out=" + target, "--", path}, func(o command.Outcome) {
			if o.Err == nil {
				e.replaced(doc, target)
				view := o.Result.View()
				e.desk.Status(strings.Join(append([]string{view.Sentence}, view.Notes...), " "))
			}
		})
	})
}

// WithFile calls then with the name of a file or sample that holds the network
// as it is now, since commands read files.
func (e *Editor) WithFile(then func(path string)) {
	// A lesson's files are made afresh at each step, so its source may be gone.
	if doc := e.doc; doc.source != "" && !doc.unsaved() && (!doc.inFile() || !e.desk.InLesson()) {
		then(doc.source)
	} else {
		e.withSnapshot(then)
	}
}

// withSnapshot writes the network to the workspace under a name made from its
// content, so that a copied command goes on meaning this network.
func (e *Editor) withSnapshot(then func(path string)) {
	g, folder := e.Graph(), e.desk.OwnPath("drawings")
	var path string
	e.desk.Work(lang.L("Keeping a copy of the drawing"), func(_ context.Context, env *action.Env) (err error) {
		var content bytes.Buffer
		if err := format.Write(nativeExtension, &content, g); err != nil {
			return err
		}
		path, err = files.Keep(env.Files, folder, nativeExtension, content.Bytes())
		return err
	}, func(err error) {
		if err == nil {
			then(path)
		}
	})
}
