package ruleeditor

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/scheduling/rules"
)

// Folder is where the workspace keeps rules that have no file of their own.
const Folder = "rules"

const extension = ".toml"

// New implements [desk.Editor]: it starts again from the example.
func (e *Editor) New() {
	e.desk.AskToSave(e, func() {
		e.opening.Abandon()
		e.doc = newDocument("", example)
		e.show()
	})
}

// Browse implements [desk.Opener].
func (e *Editor) Browse() { e.desk.ChooseFile([]string{extension}, e.Open) }

// Open implements [desk.Opener]. It shows a file once nothing unsaved would be
// lost, and applies nothing. A file with a fault is shown too, to be corrected.
func (e *Editor) Open(path string) {
	e.desk.AskToSave(e, func() {
		wanted := e.opening.Begin()
		var doc *document
		e.opening.Job = e.desk.Work("Reading the rules", func(_ context.Context, env *action.Env) (err error) {
			doc, err = read(env.Files, path)
			return err
		}, func(err error) {
			if err == nil && wanted() {
				e.doc = doc
				e.show()
			}
		})
	})
}

func read(sys files.System, path string) (*document, error) {
	file, err := files.Open(sys, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := rules.ReadText(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return newDocument(path, text), nil
}

// Unsaved implements [desk.Editor].
func (e *Editor) Unsaved() bool { return e.doc.unsaved() }

// DocumentName implements [desk.Editor].
func (e *Editor) DocumentName() string {
	if e.doc.path == "" {
		return "the queue's rules"
	}
	return filepath.Base(e.doc.path)
}

// Save implements [desk.Editor].
func (e *Editor) Save(saved func()) {
	if e.doc.path == "" {
		e.SaveAs(saved)
	} else {
		e.saveTo(e.doc.path, saved)
	}
}

// SaveAs implements [desk.Editor].
func (e *Editor) SaveAs(saved func()) {
	e.desk.ChooseTarget("Save the rules", "rules.toml", func(path string) { e.saveTo(path, saved) })
}

func (e *Editor) saveTo(path string, saved func()) {
	doc, text := e.doc, e.doc.text
	e.desk.Work("Saving the rules", func(_ context.Context, env *action.Env) error {
		return files.SaveBytes(env.Files, path, files.SaveOptions{Overwrite: true}, []byte(text))
	}, func(err error) {
		if err != nil {
			return
		}
		doc.path, doc.saved = path, text
		e.show()
		e.desk.Status(fmt.Sprintf("Saved %s.", view.Printable(path)))
		if !e.Unsaved() { // an edit made meanwhile is not in the file
			saved()
		}
	})
}

// apply hands the rules to the tab. Commands read files, so rules that are in none
// are first copied to the workspace.
func (e *Editor) apply() {
	path, text := e.doc.path, e.doc.text
	folder := e.desk.OwnPath(Folder)
	e.desk.Work("Applying the rules", func(_ context.Context, env *action.Env) (err error) {
		if onDisk, err := read(env.Files, path); err == nil && onDisk.text == text {
			return nil
		}
		path, err = files.Keep(env.Files, folder, extension, []byte(text))
		return err
	}, func(err error) {
		if err == nil {
			e.onApply(path)
		}
	})
}
