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

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/drafts"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Editor is the page. It is a [desk.Editor] and a [desk.Opener].
type Editor struct {
	Page *frame.Page

	desk     *desk.Desk
	onApply  func(path string)
	forTrace bool
	doc      *document
	opening  desk.Latest
	drafts   *drafts.Keeper // nil in a lesson
	drafted  *string        // the text that it was last given, if that is unsaved

	sheet  *sheet
	sample *samplePane
	adder  *adder
}

// New returns the page, on an example. When the user applies the rules, onApply
// gets the path of a file that holds them.
func New(d *desk.Desk, onApply func(path string)) *Editor {
	e := &Editor{desk: d, onApply: onApply, doc: newDocument("", example), sample: newSamplePane()}
	status := func(text string) { d.Status(text) }
	e.sheet = newSheet(func(text string) { e.doc.typed(text); e.show() }, e.Undo, e.Redo)
	e.adder = newAdder(status, e.add)

	names, forms := []string{"Try a request", "Add a rule"}, []fyne.CanvasObject{e.sample.content, e.adder.content}
	inspector := frame.Inspector()
	var choice *widgets.Pills
	choice = widgets.NewPills(func(i int) {
		choice.Set(names, i)
		inspector.Objects = []fyne.CanvasObject{choice, forms[i]}
		inspector.Refresh()
	})
	choice.OnChosen(0)
	e.Page = &frame.Page{
		Name: "Rules",
		Buttons: []fyne.CanvasObject{
			widgets.NewButton(status, "Open…", nil, "Open a rules file.", e.Browse),
			widgets.NewButton(status, "Save", nil, "Save the rules, with their comments.", func() { e.Save(func() {}) }),
		},
		Primary:  widgets.NewButton(status, "Use these rules", nil, "Classify the queue's requests by these rules.", e.apply),
		Headline: frame.NewHeadline(d, ""), Stage: container.NewPadded(e.sheet.content), Inspector: inspector,
	}
	e.show()
	return e
}

// SetTarget says whether the rules would go to a trace, or else to the embedded server.
func (e *Editor) SetTarget(trace bool) {
	if trace != e.forTrace {
		e.forTrace = trace
		e.show()
	}
}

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
	title, target := "Untitled rules", "for the embedded server, unless the source is a trace"
	if e.doc.path != "" {
		title = filepath.Base(e.doc.path)
	}
	if e.Unsaved() {
		title += " (not saved)"
	}
	if e.forTrace {
		target = "for the trace"
	}
	v, obstacle, wrongLine := view.View{Basis: []string{title, target}}, "", 0
	if fault, wrong := errors.AsType[*rules.Error](e.doc.err); wrong {
		v.Verdict, v.Sentence = view.Bad, "The rules have a fault: "+fault.Error()
		obstacle, wrongLine = "Correct the rules first.", fault.Line
	} else {
		v.Sentence = fmt.Sprintf("The rules have no fault. Classes that they give requests: %d.", len(e.doc.rules.Classes()))
	}
	if len(e.doc.text) > typingLimit {
		v.Basis[1] = "too long to type in here: change it in a text editor, and open it again"
	}
	e.Page.Headline.Tell(v)
	e.Page.Primary.DisableBecause(obstacle)
	e.sample.setRules(e.doc.rules)
	e.sheet.show(e.doc.text, wrongLine)
	e.followDraft()
}
