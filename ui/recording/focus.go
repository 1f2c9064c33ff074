package recording

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// chooseFocus plays the draft as far as the step on show, and offers the names on its stage.
// As in saving, the dialog is hidden meanwhile.
func (d *Dialog) chooseFocus() {
	s := d.current
	var entries []recorder.Entry
	for _, each := range d.draft.kept() {
		if slices.Index(d.draft.steps, each) < slices.Index(d.draft.steps, s) {
			entries = append(entries, each.Entry)
		}
	}
	entries = append(entries, s.Entry)
	path, err := d.preview.newPath()
	if err != nil {
		d.desk.Fail(err)
		return
	}
	var names []string
	var failure error
	d.box.Hide()
	d.desk.Work("Playing the step", func(ctx context.Context, env *action.Env) error {
		names, failure = recorder.Focusable(ctx, env, path, entries)
		return ctx.Err()
	}, func(stopped error) {
		d.preview.discard()
		switch {
		case stopped != nil:
			d.Show()
		case failure != nil:
			d.Show()
			d.tell(view.Explain(failure, view.Window))
		default:
			d.offerFocus(s, names)
		}
	})
}

// offerFocus lets the user tick names, and then goes back to the draft. Those in focus come first.
func (d *Dialog) offerFocus(s *step, onStage []string) {
	lit := slices.Clone(s.focus)
	others := slices.DeleteFunc(onStage, func(name string) bool { return slices.Contains(lit, name) })
	names := slices.Concat(lit, others)
	var found []string
	list := widgets.NewList(func() int { return len(found) },
		func() fyne.CanvasObject { return widgets.NewCheck("", nil) }, nil)
	toggle := func(i widget.ListItemID) {
		if at := slices.Index(lit, found[i]); at >= 0 {
			lit = slices.Delete(lit, at, at+1)
		} else {
			lit = append(lit, found[i])
		}
		list.Unselect(i)
		list.RefreshItem(i)
	}
	list.OnSelected = toggle
	list.UpdateItem = func(i widget.ListItemID, row fyne.CanvasObject) {
		tick := row.(*widgets.Check)
		tick.Text, tick.Checked = widgets.Excerpt(found[i], 60), slices.Contains(lit, found[i])
		tick.OnChanged = func(bool) { toggle(i) }
		tick.Refresh()
	}
	search := widgets.NewEntry("")
	search.PlaceHolder = "Find a name"
	search.OnChanged = func(text string) {
		found = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !hasWords(name, text) })
		if typed := strings.TrimSpace(text); len(found) == 0 && typed != "" {
			found = []string{typed} // saving says so if the stage does not have it after all
		}
		list.Refresh()
		list.ScrollToTop()
	}
	search.OnChanged("")

	about := widgets.Aside("The rest of the stage is dimmed. " +
		"A large stage lists only some of its names; type any other in full.")
	keep := widgets.PlainButton("Keep lit", func() {
		s.focus = lit
		d.edit(s)
	}).AsPrimary()
	content := widgets.Between(container.NewVBox(about, search), list, nil)
	box := widgets.NewDialog(d.desk.Window, "Focus", "Cancel", content, keep)
	box.SetOnClosed(d.Show)
	box.Resize(fyne.NewSize(34*theme.TextSize(), 0.8*d.desk.Window.Canvas().Size().Height))
	widgets.ShowDialog(d.desk.Window, box)
}

// hasWords reports whether a name holds every word of a search, in any case.
func hasWords(name, search string) bool {
	name = strings.ToLower(name)
	lacks := func(word string) bool { return !strings.Contains(name, word) }
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(search)), lacks)
}
