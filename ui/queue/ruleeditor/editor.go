// Package ruleeditor is the Queue tab's page for a rules file: its text, checked
// as it is typed, a form that adds a rule, and a sample request to try the rules
// on. Start at [New].
package ruleeditor

import (
	"errors"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/drafts"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Editor is the page. It is a [desk.Editor] and a [desk.Opener].
type Editor struct {
	desk    *desk.Desk
	onApply func(path string, r *rules.Rules)
	doc     *document
	opening desk.Latest
	drafts  *drafts.Keeper // nil in a lesson
	drafted *string        // the text that it was last given, if that is unsaved

	content fyne.CanvasObject
	title   *widget.Label
	verdict *widget.Label
	apply   *widgets.Button
	sheet   *sheet
	sample  *samplePane
	adder   *adder
}

// New returns the page, on an example. When the user applies the rules, onApply
// gets them and the path of a file that holds them, for a command's --rules.
func New(d *desk.Desk, onApply func(path string, r *rules.Rules)) *Editor {
	e := &Editor{
		desk: d, onApply: onApply, doc: newDocument("", example),
		title:   &widget.Label{Truncation: fyne.TextTruncateEllipsis, TextStyle: fyne.TextStyle{Bold: true}},
		verdict: widgets.Paragraph(""),
		sample:  newSamplePane(),
	}
	status := func(text string) { d.Status(text) }
	e.sheet = newSheet(func(text string) { e.doc.typed(text); e.show() }, e.Undo, e.Redo)
	e.adder = newAdder(status, e.add)
	e.apply = widgets.NewButton(status, "Use these rules", theme.ConfirmIcon(), "Classify the queue's requests by these rules.", e.Apply).AsPrimary()
	buttons := container.NewHBox(
		widgets.NewButton(status, "Open…", theme.FolderOpenIcon(), "Open a rules file.", e.Browse),
		widgets.NewButton(status, "Save", theme.DocumentSaveIcon(), "Save the rules, with their comments.", func() { e.Save(func() {}) }),
		e.apply)
	side := container.NewAppTabs(
		container.NewTabItem("Try a request", e.sample.content),
		container.NewTabItem("Add a rule", container.NewVScroll(e.adder.content)))
	split := container.NewHSplit(container.NewBorder(container.NewBorder(nil, nil, nil, buttons, e.title), e.verdict, nil, nil, e.sheet.content), widgets.Turnable(side))
	split.Offset = 0.6
	e.content = split
	e.show()
	return e
}

// Content returns the page.
func (e *Editor) Content() fyne.CanvasObject { return e.content }

// Undo implements [desk.Editor].
func (e *Editor) Undo() { e.doc.undo(); e.show() }

// Redo implements [desk.Editor].
func (e *Editor) Redo() { e.doc.redo(); e.show() }

func (e *Editor) add(rule string) {
	e.doc.add(rule)
	e.show()
	e.sheet.showEnd()
}

// show brings the page up to date with the document.
func (e *Editor) show() {
	title := "Untitled rules"
	if e.doc.path != "" {
		title = view.Printable(filepath.Base(e.doc.path))
	}
	if e.Unsaved() {
		title += " " + "(not saved)"
	}
	e.title.SetText(title)
	e.sample.setRules(e.doc.rules)

	var verdict, obstacle string
	var wrongLine int
	if fault, wrong := errors.AsType[*rules.Error](e.doc.err); wrong {
		verdict, obstacle, wrongLine = view.Printable(fault.Error()), "Correct the rules first.", fault.Line
		e.verdict.Importance = widget.DangerImportance
	} else {
		verdict = fmt.Sprintf("No errors. Classes: %d.", len(e.doc.rules.Classes()))
		e.verdict.Importance = widget.MediumImportance
	}
	if len(e.doc.text) > typingLimit {
		verdict += "\n" + "The text is too long to type in here: change it in a text editor, and open it again."
	}
	e.verdict.SetText(verdict)
	e.apply.DisableBecause(obstacle)
	e.sheet.show(e.doc.text, wrongLine)
	e.followDraft()
}
