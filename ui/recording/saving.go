package recording

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
)

// finished returns an entry for each kept step. If one is unfinished, it shows that step and says what it lacks.
func (d *Dialog) finished() (entries []recorder.Entry, ok bool) {
	d.tell("")
	for i, s := range d.draft.kept() {
		entry, err := s.finished()
		if err != nil {
			d.edit(s)
			d.tell(fmt.Sprintf("Step %d: %v", i+1, err))
			return nil, false
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		d.tell("Tick a step to keep")
	}
	return entries, len(entries) > 0
}

func (d *Dialog) askWhereToSave() {
	if entries, ok := d.finished(); ok {
		d.desk.ChooseTarget("Save the scenario", desk.FileName(d.draft.title, "scenario", ".toml"), func(path string) {
			d.save(path, entries, func(saved recorder.Saved) {
				d.saved = d.draft.typed()
				d.OnSaved(path)
				d.desk.Tell("Scenario", savedText(saved, path, entries))
			})
		})
	}
}

func (d *Dialog) startPreview() {
	entries, ok := d.finished()
	if !ok {
		return
	}
	path, err := d.preview.newPath()
	if err != nil {
		d.desk.Fail(err)
		return
	}
	d.save(path, entries, func(recorder.Saved) {
		d.preview.play(path, func() {
			d.preview.discard()
			d.Show()
		})
	})
}

// save hides the dialog, which would cover Cancel, and plays and saves the kept steps.
// If nothing is saved, the dialog comes back and says why.
func (d *Dialog) save(path string, entries []recorder.Entry, then func(recorder.Saved)) {
	var saved recorder.Saved
	var failure error
	steps, title := d.draft.kept(), strings.TrimSpace(d.draft.title)
	d.box.Hide()
	d.desk.Work("Playing the scenario", func(ctx context.Context, env *action.Env) error {
		saved, failure = recorder.Save(ctx, env, path, title, entries)
		return ctx.Err()
	}, func(stopped error) {
		d.draft.annotate(steps, saved.Notes)
		var inTask *recorder.EntryError
		switch {
		case failure == nil && saved.Steps > 0:
			then(saved)
		case failure == nil:
			d.Show()
			d.tell("Nothing was saved, because every step had to be left out")
		case errors.As(failure, &inTask):
			d.current = steps[inTask.Entry]
			d.Show()
			d.tell(fmt.Sprintf("Step %d: %s", inTask.Entry+1, view.Explain(inTask.Err, view.Window)))
		default:
			d.Show()
			if stopped == nil {
				d.tell(view.Explain(failure, view.Window))
			}
		}
	})
}

// annotate marks the steps that were played with what went wrong in them.
func (d *draft) annotate(played []*step, notes []recorder.Note) {
	for _, s := range d.steps {
		s.note = ""
	}
	for _, note := range notes {
		if s := played[note.Entry]; note.Kind != recorder.Secrets {
			s.note = strings.TrimSpace(s.note + " " + headingOf(note) + " " + note.Why)
		}
	}
}

func headingOf(note recorder.Note) string {
	return [...]string{
		recorder.LeftOut: "Left out:", recorder.Secrets: "Note:",
		recorder.Differs: "Does not repeat:", recorder.Unlit: "Focus:",
	}[note.Kind]
}

func savedText(saved recorder.Saved, path string, entries []recorder.Entry) string {
	var notes strings.Builder
	verdict := "Played in a sandbox, every step gave the figures that it expects."
	for _, note := range saved.Notes {
		fmt.Fprintf(&notes, "\n\n%s %s\n%s", headingOf(note), commandOf(entries[note.Entry]), view.Printable(note.Why))
		if note.Kind == recorder.Differs {
			verdict = "Played in a sandbox, some steps gave another result. " +
				"They may rest on earlier records, dropped or moved steps, or the server's controls."
		}
	}
	text := fmt.Sprintf("Saved %s and %s in %s.",
		view.Count(saved.Steps, "step"), view.Count(saved.Embedded, "file"), view.Printable(path))
	if saved.Folder != "" {
		text += fmt.Sprintf(" Keep the folder %s beside it.", view.Printable(saved.Folder))
	}
	if slices.ContainsFunc(entries, func(e recorder.Entry) bool { return e.Solution != nil || e.Script.Answer != 0 }) {
		verdict += "\n\nIt holds the answers. To set it as homework, choose Lessons > Make a students' copy."
	}
	return text + " " + verdict + notes.String()
}

// previewer plays a draft from a temporary folder.
type previewer struct {
	play   func(path string, closed func())
	folder string
}

// newPath returns where to save the next preview.
func (p *previewer) newPath() (path string, err error) {
	p.discard()
	p.folder, err = os.MkdirTemp("", "trustbench-preview-")
	return filepath.Join(p.folder, "Preview.toml"), err
}

func (p *previewer) discard() {
	if err := os.RemoveAll(p.folder); err != nil {
		fyne.LogError("cleaning up after a preview", err)
	}
	p.folder = ""
}
