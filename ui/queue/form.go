package queue

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// A form has a control for each of some settings, and keeps the two in step.
type form struct {
	content *fyne.Container

	onEdit, onSubmit func()
	controls         map[*setting]*control
}

// A control enters one setting: in a field, with or without a slider, or from a list.
type control struct {
	entry   *widgets.Entry
	dial    *dial
	list    *widgets.Select
	problem *widget.Label
}

// The widths of a row's parts, in letters.
const labelWidth, valueWidth = 7.6, 4.9

func newForm(onEdit, onSubmit func()) *form {
	return &form{content: container.New(layout.NewCustomPaddedVBoxLayout(2)), onEdit: onEdit, onSubmit: onSubmit}
}

func (f *form) clear() { f.content.Objects, f.controls = nil, map[*setting]*control{} }

func (f *form) add(objects ...fyne.CanvasObject) {
	f.content.Objects = append(f.content.Objects, objects...)
}

// addRows gives each setting a row, with room beneath it for what is wrong.
func (f *form) addRows(all settings) {
	for _, s := range all {
		c, label := f.control(s), widget.NewLabel(s.label)
		switch {
		case c.list != nil:
			f.add(container.New(columns{labelWidth, 0}, label, c.list))
		case c.dial != nil:
			f.add(container.New(columns{labelWidth, 0, valueWidth}, label, c.dial.slider, c.entry))
		default:
			f.add(container.New(columns{labelWidth, 0}, label, c.entry))
		}
		f.add(c.problem)
	}
}

// addClasses gives each class a row, which ends in the button that remove makes for it.
func (f *form) addClasses(all classes, more fyne.CanvasObject, remove func(i int) fyne.CanvasObject) {
	const name, level, rate, button = 4.7, 2.9, 4.4, 2.4
	head := func(text string) *widget.Label { return &widget.Label{Text: text, SizeName: theme.SizeNameCaptionText} }
	f.add(container.New(columns{name - 0.4, level + 0.8, 0, button}, head("Class"), head("Level"), head("Arrivals a second"), more))
	for i, class := range all {
		n, l, r := f.control(class[0]), f.control(class[1]), f.control(class[2])
		f.add(container.New(columns{name, level, 0, rate, button}, n.entry, l.entry, r.dial.slider, r.entry, remove(i)))
		f.add(n.problem, l.problem, r.problem)
	}
}

func (f *form) control(s *setting) *control {
	c := &control{problem: widgets.Paragraph("")}
	c.problem.Importance, c.problem.SizeName, c.problem.Hidden = widget.DangerImportance, theme.SizeNameCaptionText, true
	f.controls[s] = c
	edit := func(text string) {
		if text != s.text {
			s.text = text
			f.onEdit()
		}
	}
	if s.kind.choices != nil {
		c.list = widgets.NewSelect(s.kind.choices, edit)
		c.list.Selected = s.text
		return c
	}
	c.entry = widgets.NewEntry(s.text)
	c.entry.PlaceHolder, c.entry.OnChanged = s.kind.example, edit
	c.entry.OnSubmitted = func(string) { f.onSubmit() }
	if len(s.kind.scale.stops) > 0 {
		c.dial = newDial(c.entry, s.kind.scale)
	}
	return c
}

// fill shows the settings' values and problems.
func (f *form) fill() {
	moved := false
	for s, c := range f.controls {
		switch {
		case c.list != nil && c.list.Selected != s.text:
			c.list.SetSelected(s.text)
		case c.entry != nil && c.entry.Text != s.text:
			c.entry.SetText(s.text)
		}
		if c.dial != nil {
			c.dial.follow()
		}
		if s.problem != c.problem.Text {
			c.problem.Hidden, moved = s.problem == "", true
			c.problem.SetText(s.problem)
		}
	}
	if moved {
		f.content.Refresh()
	}
}
