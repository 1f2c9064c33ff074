package editor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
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
	return "the network"
}

// Save implements [desk.Editor]. It asks for a name rather than replace a file
// with less than it holds.
func (e *Editor) Save(saved func()) {
	if e.doc.inPlace {
		e.saveTo(e.doc.source, saved)
	} else {
		e.SaveAs(saved)
	}
}

// SaveAs implements [desk.Editor]. The name's extension chooses the format.
func (e *Editor) SaveAs(saved func()) {
	e.desk.ChooseTarget("Save the network", e.suggestedName(nativeExtension), func(path string) { e.saveTo(path, saved) })
}

func (e *Editor) suggestedName(extension string) string {
	if !e.doc.inFile() {
		return "network" + extension
	}
	name := filepath.Base(e.doc.source)
	return strings.TrimSuffix(name, filepath.Ext(name)) + extension
}

// unlessLosing calls write, unless path is the document's own file and would
// lose some of what it holds. Then it asks for another name, and tries that.
func (e *Editor) unlessLosing(path string, write func(path string)) {
	from := e.doc.origin
	var loss *netcmd.LossError
	e.desk.Work("Saving the network", func(_ context.Context, env *action.Env) error {
		err := from.check(env, path)
		if errors.As(err, &loss) {
			return nil
		}
		return err
	}, func(err error) {
		switch {
		case err != nil:
		case loss == nil:
			write(path)
		default:
			name, extension := filepath.Base(path), filepath.Ext(path)
			e.desk.Status(fmt.Sprintf("%s stays as it is: replacing it would lose its %s.", name, strings.Join(loss.Lost, ", ")))
			title := fmt.Sprintf("Choose another name, to keep the file's %s", loss.Lost[0])
			other := strings.TrimSuffix(name, extension) + "-edited" + extension
			e.desk.ChooseTarget(title, other, func(path string) { e.unlessLosing(path, write) })
		}
	})
}

func (e *Editor) saveTo(path string, saved func()) {
	doc := e.doc
	e.unlessLosing(path, func(path string) {
		if e.doc == doc { // or another network would take this one's name
			e.write(path, saved)
		}
	})
}

// write writes the network, which counts as saved only if the file holds all of it.
func (e *Editor) write(path string, saved func()) {
	doc, g := e.doc, e.Graph()
	var lost []string
	e.desk.Work("Saving the network", func(ctx context.Context, env *action.Env) error {
		err := writeFile(ctx, env, path, g)
		if err == nil {
			lost = lostIn(ctx, env, path, g)
		}
		return err
	}, func(err error) {
		switch {
		case err != nil:
		case len(lost) > 0:
			e.replaced(doc, path)
			e.desk.Fail(fmt.Errorf("%s was written, but the network does not count as saved, since the file leaves out: %s (a %s file keeps everything)",
				filepath.Base(path), strings.Join(lost, ", "), nativeExtension))
		default:
			doc.source, doc.saved, doc.inPlace = path, g, true
			doc.origin = newOrigin(e.desk.Env, path, nil)
			e.remember()
			e.changed()
			e.desk.OnOpened(path)
			e.desk.Status(fmt.Sprintf("Saved %s.", path))
			if !e.Unsaved() { // an edit made during a long save is not in the file
				saved()
			}
		}
	})
}

func writeFile(ctx context.Context, env *action.Env, path string, g *topology.Graph) error {
	return files.Save(env.Files, path, files.SaveOptions{Overwrite: true}, func(w io.Writer) error {
		return netcmd.Export(ctx, path, w, g)
	})
}

// lostIn names what a file just written from g lacks.
func lostIn(ctx context.Context, env *action.Env, path string, g *topology.Graph) []string {
	kinds, err := netcmd.LeftOut(ctx, env, path, g)
	if err != nil { // as for a picture
		return []string{"nodes and links as data"}
	}
	for i, kind := range kinds {
		kinds[i] = kind
	}
	return kinds
}

// replaced notes that a file has been overwritten with less than the whole
// network, which matters if it was the document's own.
func (e *Editor) replaced(doc *document, path string) {
	if doc.origin.is(e.desk.Env, path) {
		doc.orphan()
		doc.inPlace, doc.origin = false, newOrigin(e.desk.Env, path, nil)
		e.changed()
	}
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
	e.desk.Work("Keeping a copy of the drawing", func(_ context.Context, env *action.Env) (err error) {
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
