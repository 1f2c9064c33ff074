package lesson

import (
	"context"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// taskControls returns a control for each thing that a task allows. Whatever is locked has none.
func (l *Lesson) taskControls(t *task) fyne.CanvasObject {
	row := container.NewGridWithRows(1)
	for _, c := range t.Controls() {
		label := widget.NewLabel(strings.ToUpper(c.Flag[:1]) + strings.ReplaceAll(c.Flag[1:], "-", " "))
		label.TextStyle.Bold, label.Alignment = true, fyne.TextAlignTrailing
		row.Add(container.NewBorder(nil, nil, label, nil, l.flagControl(t, c)))
	}
	if t.AddsLinks() {
		row.Add(l.linkControls(t))
	}
	return container.NewHScroll(row)
}

func (l *Lesson) flagControl(t *task, c scenario.Control) fyne.CanvasObject {
	if value, changed := t.values[c.Flag]; changed {
		c.Value = value
	}
	set := func(value string) {
		t.values[c.Flag] = strings.TrimSpace(value)
		l.edited()
	}
	switch {
	case c.Switch:
		box := widgets.NewCheck("", func(on bool) { set(strconv.FormatBool(on)) })
		box.Checked = c.Value == "true"
		return box
	case len(c.Options) > 0:
		list := widgets.NewSelect(c.Options, func(value string) {
			set(value)
			l.host.User.Window.Canvas().Unfocus() // or the clicker's arrows would turn the list
		})
		list.Selected = c.Value
		return list
	}
	entry := widgets.NewEntry(c.Value)
	entry.PlaceHolder, entry.OnChanged = c.Help, set
	entry.OnSubmitted = func(string) {
		l.host.User.Window.Canvas().Unfocus()
		l.try()
	}
	return entry
}

// linkControls do by the keyboard what a drag on the stage does.
func (l *Lesson) linkControls(t *task) fyne.CanvasObject {
	from, to := widgets.NewEntry(""), widgets.NewEntry("")
	from.PlaceHolder, to.PlaceHolder = "from", "to"
	add := widgets.PlainButton("Add", func() {
		if from.Text != "" && to.Text != "" {
			l.linkTyped(link{strings.TrimSpace(from.Text), strings.TrimSpace(to.Text)}, func() {
				from.SetText("")
				to.SetText("")
				l.host.User.Window.Canvas().Unfocus()
			})
		}
	})
	from.OnSubmitted = func(string) { l.host.User.Window.Canvas().Focus(to) }
	to.OnSubmitted = func(string) { add.Press() }
	reset := widgets.PlainButton("Clear", func() {
		t.links = nil
		l.edited()
	})
	label := &widget.Label{Text: "Drag on the stage, or add a link", TextStyle: fyne.TextStyle{Bold: true}}
	return container.NewBorder(nil, nil, label, container.NewHBox(add, reset), container.NewGridWithRows(1, from, to))
}

func (l *Lesson) link(added link) {
	if t := l.currentTask(); t != nil {
		t.toggle(added)
		l.edited()
	}
}

// linkTyped adds a link and calls taken, or says why not. One to a misspelt node could not be seen on the
// stage, and would spoil every try.
func (l *Lesson) linkTyped(typed link, taken func()) {
	t := l.currentTask()
	if t == nil {
		return
	}
	var refusal error
	l.host.Desk.Work("Adding the link", func(ctx context.Context, _ *action.Env) error {
		_, refusal = t.With(ctx, nil, []link{typed})
		return ctx.Err()
	}, func(err error) {
		switch {
		case err != nil || l.currentTask() != t:
		case refusal != nil:
			t.refusal = view.Explain(refusal, view.Window)
			l.refresh()
		default:
			l.link(typed)
			taken()
		}
	})
}
