package editor

import (
	"bytes"
	"cmp"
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
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/drafts"
)

const nativeExtension = ".graphml"

// Saver writes an editor's network to files, and keeps a draft of what is unsaved.
type Saver struct {
	editor  *Editor
	desk    *desk.Desk
	drafts  *drafts.Keeper  // nil in a lesson
	drafted *topology.Graph // what it was last given
}

// Unsaved implements [desk.Editor].
func (s *Saver) Unsaved() bool { return s.editor.doc.unsaved() }

// DocumentName implements [desk.Editor].
func (s *Saver) DocumentName() string { return cmp.Or(s.editor.doc.fileName(), "the network") }

// Save implements [desk.Editor]. It asks for a name rather than replace a file
// with less than it holds.
func (s *Saver) Save(saved func()) {
	if s.editor.doc.inPlace {
		s.saveTo(s.editor.doc.source, saved)
	} else {
		s.SaveAs(saved)
	}
}

// SaveAs implements [desk.Editor]. The name's extension chooses the format.
func (s *Saver) SaveAs(saved func()) {
	s.desk.ChooseTarget("Save the network", s.suggestedName(nativeExtension), func(path string) {
		s.saveTo(path, saved)
	})
}

func (s *Saver) suggestedName(extension string) string {
	name := cmp.Or(s.editor.doc.fileName(), "network")
	return strings.TrimSuffix(name, filepath.Ext(name)) + extension
}

// unlessLosing calls write, unless path is the document's own file and would
// lose some of what it holds. Then it asks for another name, and tries that.
func (s *Saver) unlessLosing(path string, write func(path string)) {
	from := s.editor.doc.origin
	var loss *netcmd.LossError
	s.desk.Work("Saving the network", func(_ context.Context, env *action.Env) error {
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
			s.desk.Status(fmt.Sprintf("%s stays as it is: replacing it would lose its %s.",
				name, strings.Join(loss.Lost, ", ")))
			title := fmt.Sprintf("Choose another name, to keep the file's %s", loss.Lost[0])
			other := strings.TrimSuffix(name, extension) + "-edited" + extension
			s.desk.ChooseTarget(title, other, func(path string) { s.unlessLosing(path, write) })
		}
	})
}

func (s *Saver) saveTo(path string, saved func()) {
	doc := s.editor.doc
	s.unlessLosing(path, func(path string) {
		if s.editor.doc == doc { // or another network would take this one's name
			s.write(path, saved)
		}
	})
}

// write writes the network, which counts as saved only if the file holds all of it.
func (s *Saver) write(path string, saved func()) {
	e := s.editor
	doc, g := e.doc, e.Graph()
	var lost []string
	s.desk.Work("Saving the network", func(ctx context.Context, env *action.Env) error {
		err := writeFile(ctx, env, path, g)
		if err == nil {
			lost = lostIn(ctx, env, path, g)
		}
		return err
	}, func(err error) {
		switch {
		case err != nil:
		case len(lost) > 0:
			s.replaced(doc, path)
			s.desk.Fail(fmt.Errorf("%s was written, but the network does not count as saved, "+
				"since the file leaves out: %s (a %s file keeps everything)",
				filepath.Base(path), strings.Join(lost, ", "), nativeExtension))
		default:
			doc.source, doc.saved, doc.inPlace = path, g, true
			doc.origin = newOrigin(s.desk.Env, path, nil)
			e.Opener.remember()
			e.changed()
			s.desk.OnOpened(path)
			s.desk.Status(fmt.Sprintf("Saved %s.", path))
			if !s.Unsaved() { // an edit made during a long save is not in the file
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
	return kinds
}

// replaced notes that a file has been overwritten with less than the whole
// network, which matters if it was the document's own.
func (s *Saver) replaced(doc *document, path string) {
	if doc.origin.is(s.desk.Env, path) {
		doc.orphan()
		doc.inPlace, doc.origin = false, newOrigin(s.desk.Env, path, nil)
		s.editor.changed()
	}
}

// WithFile calls then with the name of a file or sample that holds the network
// as it is now, since commands read files.
func (s *Saver) WithFile(then func(path string)) {
	// A lesson's files are made afresh at each step, so its source may be gone.
	if doc := s.editor.doc; doc.source != "" && !doc.unsaved() && (!doc.inFile() || !s.desk.InLesson()) {
		then(doc.source)
	} else {
		s.WithSnapshot(s.editor.Graph(), then)
	}
}

// WithSnapshot writes a network to the workspace under a name made from its
// content, so that a copied command goes on meaning this network.
func (s *Saver) WithSnapshot(g *topology.Graph, then func(path string)) {
	folder := s.desk.OwnPath("drawings")
	var path string
	s.desk.Work("Keeping a copy of the drawing", func(_ context.Context, env *action.Env) (err error) {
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
