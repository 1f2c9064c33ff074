package ruleeditor

import (
	"errors"
	"io"

	"github.com/trustbench/trustbench/ui/desk/drafts"
)

// Start keeps a draft of unsaved rules from now on, until [Editor.Close]. It
// reports whether it has restored rules that were left unsaved.
func (e *Editor) Start() (restored bool) {
	if e.desk.InLesson() {
		return false
	}
	left := drafts.Abandoned(e.desk, extension)
	if left != nil {
		if doc, err := read(e.desk.Env.Files, left.Path()); err != nil {
			e.desk.Fail(errors.Join(err, left.SetAside()))
			left.Release()
			left = nil
		} else {
			e.doc.set(doc.text)
			e.drafted = &doc.text
			e.desk.Status("These rules were not saved when Trustbench last ended, and have been restored.")
		}
	}
	e.drafts = drafts.Start(e.desk, extension, left)
	e.show()
	return left != nil
}

// Close leaves the draft of any unsaved rules for the next start.
func (e *Editor) Close() {
	e.drafts.Close()
	e.drafts = nil
}

// Discard implements [desk.Editor].
func (e *Editor) Discard() {
	e.drafted = nil
	e.drafts.Remove()
}

// followDraft has the draft hold what is unsaved now.
func (e *Editor) followDraft() {
	switch text := e.doc.text; {
	case !e.Unsaved() && e.drafted != nil:
		e.Discard()
	case e.Unsaved() && (e.drafted == nil || *e.drafted != text):
		e.drafted = &text
		e.drafts.Keep(func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}
}
