package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// mostChoices is as many buttons as a lesson has room for.
const mostChoices = 6

// editor is the controls of one step. Each writes straight into it.
type editor struct {
	draft       *draft
	step        *step
	changed     func() // the step's part in the scenario has
	chooseFocus func()
	kinds       *widgets.Pills
	text        *container.Scroll
	checks      *fyne.Container
}

func newEditor(d *draft, s *step, changed, chooseFocus func()) fyne.CanvasObject {
	line := &widget.Label{Text: commandOf(s.Entry), Truncation: fyne.TextTruncateEllipsis}
	line.TextStyle.Monospace = true
	result := &widget.Label{Text: view.Printable(s.View.Sentence), Truncation: fyne.TextTruncateEllipsis}
	result.Importance = widget.LowImportance
	head := container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding()), line, result)
	if s.note != "" {
		note := widgets.Paragraph(widgets.Excerpt(s.note, 300))
		note.Importance = widget.DangerImportance
		head.Add(note)
	}
	switch {
	case s.Refusal != nil:
		why := view.Printable(view.Explain(s.Refusal, view.Window))
		return widgets.Between(head, widgets.Paragraph("Left out: "+why), nil)
	case d.solvedBy(s) != nil:
		return widgets.Between(head, widgets.Paragraph(d.partOf(s)+". Students do not see it."), nil)
	}
	e := &editor{
		draft: d, step: s, changed: changed, chooseFocus: chooseFocus,
		text: container.NewVScroll(nil), checks: container.NewStack(),
	}
	e.kinds = widgets.NewPills(e.setKind)
	e.fill()
	text := widgets.Between(container.NewHBox(e.kinds), e.text, nil)
	return widgets.Between(head, container.NewGridWithColumns(2, text, e.checks), nil)
}

func (e *editor) setKind(i int) {
	e.step.kind = kind(i)
	if solution := e.step.solution; solution != nil && e.step.kind == task {
		if solution.kind == task || e.draft.solvedBy(solution) != e.step { // it has had another part since
			e.step.solution = nil
		}
	}
	e.fill()
	e.changed()
}

func (e *editor) fill() {
	s := e.step
	e.kinds.Set(kindNames(), int(s.kind))
	fields := widget.NewForm(widget.NewFormItem("Say", boundText(&s.say, "What the class reads first")))
	switch s.kind {
	case shown:
	case question:
		fields.Append("Ask", boundEntry(&s.ask, "What will happen?"))
		fields.Append("Choices", e.choices())
	case task:
		fields.Append("Solution", e.solutions())
		fields.Append("Goal", boundEntry(&s.goal, "What the student must achieve"))
		fields.Append("Hint", boundEntry(&s.hint, "A nudge; optional"))
	}
	fields.Append("Explain", boundText(&s.explain, "Why it ended so; shown after the result"))
	fields.Append("Focus", e.focus())
	e.text.Content = container.NewPadded(fields)
	e.text.Refresh()
	e.fillChecks()
}

// focus says what stays lit, beside the button that chooses it.
func (e *editor) focus() fyne.CanvasObject {
	names := widgets.Excerpt(cmp.Or(strings.Join(e.step.focus, ", "), "The whole stage"), 200)
	label := &widget.Label{Text: names, Truncation: fyne.TextTruncateEllipsis}
	return container.NewBorder(nil, nil, nil, widgets.PlainButton("Choose…", e.chooseFocus), label)
}

func (e *editor) fillChecks() {
	checks := newFigureList(e.step)
	if e.step.kind == task {
		split := container.NewVSplit(checks, newAllowList(e.step))
		split.Offset = 0.6
		checks = split
	}
	e.checks.Objects = []fyne.CanvasObject{checks}
	e.checks.Refresh()
}

// choices returns a row for each choice, whose tick marks it as the right one.
func (e *editor) choices() fyne.CanvasObject {
	s, rows := e.step, container.NewVBox()
	var ticks []*widgets.Check
	mark := func(answer int) {
		s.answer = answer
		for i, tick := range ticks {
			tick.Checked = answer == i+1
			tick.Refresh()
		}
	}
	addRow := func(i int) {
		entry := widgets.NewEntry(s.choices[i])
		entry.PlaceHolder, entry.OnChanged = fmt.Sprint("Choice ", i+1), func(text string) { s.choices[i] = text }
		tick := widgets.NewCheck("Right", func(bool) { mark(i + 1) })
		tick.Checked, ticks = s.answer == i+1, append(ticks, tick)
		rows.Add(widgets.Columns([]float32{0, 5.5}, entry, tick))
	}
	for i := range s.choices {
		addRow(i)
	}
	more := widgets.PlainButton("Add a choice", nil)
	more.Icon, more.Hidden = theme.ContentAddIcon(), len(s.choices) == mostChoices
	more.OnTapped = func() {
		s.choices = append(s.choices, "")
		addRow(len(s.choices) - 1)
		more.Hidden = len(s.choices) == mostChoices
		e.text.Refresh()
	}
	return container.NewVBox(rows, container.NewHBox(more))
}

// solutions offers the other times that the user ran the step's command.
func (e *editor) solutions() fyne.CanvasObject {
	candidates := e.draft.solutionsFor(e.step)
	if len(candidates) == 0 {
		return widgets.Aside("Close this dialog, solve the task in its tab, and come back. Your text is kept.")
	}
	names := make([]string, len(candidates))
	for i, s := range candidates {
		names[i] = fmt.Sprintf("Row %d: %s", slices.Index(e.draft.steps, s)+1, e.step.difference(s))
	}
	choice := widgets.NewSelect(names, nil)
	choice.PlaceHolder = "The run in which you solved it"
	choice.SetSelectedIndex(slices.Index(candidates, e.step.solution))
	choice.OnChanged = func(string) {
		e.step.solveWith(candidates[choice.SelectedIndex()])
		e.fillChecks()
		e.changed()
	}
	return choice
}

// difference says what another run of the step's command changed.
func (s *step) difference(other *step) string {
	changes := s.changesIn(other)
	for i, name := range changes {
		given := slices.ContainsFunc(other.Brief.Fields, func(f command.Field) bool { return f.Name == name })
		switch value := other.Brief.Value(name); {
		case name == scenario.AllowLinks:
			changes[i] = "another network"
		case !given && value == "":
			changes[i] = "no " + name
		default:
			changes[i] = strings.TrimSpace(name + " " + value)
		}
	}
	return widgets.Excerpt(cmp.Or(strings.Join(changes, ", "), "the same command"), 60)
}

// boundEntry returns an entry of one line that keeps a string up to date.
func boundEntry(text *string, placeHolder string) *widgets.Entry {
	entry := widgets.NewEntry(*text)
	entry.PlaceHolder, entry.OnChanged = placeHolder, func(typed string) { *text = typed }
	return entry
}

// boundText is [boundEntry] for a few lines.
func boundText(text *string, placeHolder string) *widgets.Entry {
	entry := boundEntry(text, placeHolder)
	entry.MultiLine, entry.Wrapping = true, fyne.TextWrapWord
	entry.SetMinRowsVisible(3)
	return entry
}
