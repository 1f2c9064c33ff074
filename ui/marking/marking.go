// Package marking is the dialogs in which a teacher prints a lesson, sets it as homework, and marks
// what is handed in. Start at [New].
package marking

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/scenariocmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Dialogs asks for a lesson and acts on it. Each dialog starts from what the last one was given.
type Dialogs struct {
	desk      *desk.Desk
	lesson    string // a built-in lesson's name, or a file
	folder    string // of hand-ins
	worksheet bool
}

// New returns the dialogs of the user's own desk.
func New(d *desk.Desk) *Dialogs { return &Dialogs{desk: d} }

// Propose makes the next dialog start from a lesson's name or file.
func (d *Dialogs) Propose(lesson string) { d.lesson = lesson }

// Handout saves a lesson for printing.
func (d *Dialogs) Handout() {
	worksheet := widgets.NewCheck("A worksheet, with no answers", func(on bool) { d.worksheet = on })
	worksheet.Checked = d.worksheet
	d.ask(question{
		title: "Save a handout", verb: "Save…",
		about: "A handout has a picture for each step, with its answer and explanation. Print it from a browser.",
		items: []*widget.FormItem{widget.NewFormItem("", worksheet)},
	}, func() {
		suggested := d.stem() + "-handout.html"
		if d.worksheet {
			suggested = d.stem() + "-worksheet.html"
		}
		d.desk.ChooseTarget("Save the handout", suggested, func(path string) {
			save := &scenariocmd.Run{Scenario: d.lesson, Report: path, Force: true, Worksheet: d.worksheet}
			run(d.desk, "Playing the lesson", save, func(played *scenariocmd.Playthrough) {
				if played.OK {
					d.desk.Status("Saved " + path)
				} else {
					widgets.ShowView(d.desk.Window, played.View())
				}
			})
		})
	})
}

// Pack saves the students' copy of a lesson.
func (d *Dialogs) Pack() {
	d.ask(question{
		title: "Make a students' copy", verb: "Save…",
		about: "The copy has no answers, explanations or solutions. Send it out, and keep the lesson for marking.",
	}, func() {
		d.desk.ChooseTarget("Save the students' copy", d.stem()+"-homework.toml", func(path string) {
			// Inputs beside the copy are replaced only with an earlier copy, which the user has agreed to.
			_, absent := d.desk.Env.Files.Lstat(path)
			pack := &scenariocmd.Pack{Lesson: d.lesson, Out: path, Force: absent == nil}
			run(d.desk, "Making the students' copy", pack, func(packed *scenariocmd.Packed) {
				v := packed.View()
				d.desk.Tell("The students' copy", paragraphs(append([]string{v.Sentence}, v.Advice(view.Window)...)))
			})
		})
	})
}

// Mark marks a folder of hand-ins, and shows the marks.
func (d *Dialogs) Mark() {
	folder := widgets.NewEntry(d.folder)
	folder.PlaceHolder = "Where you have put the hand-ins"
	browse := widgets.PlainButton("Folder…", func() { d.desk.ChooseFolder(folder.SetText) })
	d.ask(question{
		title: "Mark hand-ins", verb: "Mark", needs: folder,
		about: "Choose your own lesson, which has the answers. Each student's tasks are played again in a sandbox.",
		items: []*widget.FormItem{widget.NewFormItem("Hand-ins", beside(folder, browse))},
	}, func() {
		d.folder = folder.Text
		suggested := d.stem() + "-marks.csv"
		grade := &scenariocmd.Grade{Lesson: d.lesson, Dir: d.desk.PathOf(d.folder)}
		run(d.desk, "Marking", grade, func(graded *scenariocmd.Graded) { showMarks(d.desk, graded, suggested) })
	})
}

// stem returns the lesson's name, for the start of a file's.
func (d *Dialogs) stem() string {
	return strings.TrimSuffix(filepath.Base(d.lesson), filepath.Ext(d.lesson))
}

// question is a dialog that asks for a lesson, and perhaps more.
type question struct {
	title, about, verb string
	items              []*widget.FormItem
	needs              *widgets.Entry // must be filled in, unless it is nil
}

func (d *Dialogs) ask(q question, confirmed func()) {
	verb := widgets.PlainButton(q.verb, confirmed).AsPrimary()
	review := func() {
		widgets.SetEnabled(verb, d.lesson != "" && (q.needs == nil || strings.TrimSpace(q.needs.Text) != ""))
	}
	picker, err := newLessonPicker(d.desk, d.lesson, func(lesson string) {
		d.lesson = lesson
		review()
	})
	if err != nil {
		d.desk.Fail(err)
		return
	}
	review()
	if q.needs != nil {
		q.needs.OnChanged = func(string) { review() }
	}
	form := widget.NewForm(append([]*widget.FormItem{widget.NewFormItem("Lesson", picker)}, q.items...)...)
	content := container.NewVBox(widgets.Paragraph(q.about), form)
	box := widgets.NewDialog(d.desk.Window, q.title, "Cancel", content, verb)
	size := fyne.NewSize(48*theme.TextSize(), 0)
	box.Resize(size)
	widgets.ShowDialog(d.desk.Window, box)
	box.Resize(size) // now that the text has wrapped, and its height is known
}

// run is [desk.Run] for an action that is no step of a recording. done is called only if it succeeds.
func run[R action.Result](d *desk.Desk, what string, a action.Of[R], done func(R)) {
	var result R
	d.Work(what, func(ctx context.Context, env *action.Env) (err error) {
		result, err = a.Run(ctx, env)
		return err
	}, func(err error) {
		if err == nil {
			done(result)
		}
	})
}

func paragraphs(texts []string) string {
	for i, text := range texts {
		texts[i] = view.Printable(text)
	}
	return strings.Join(texts, "\n\n")
}
