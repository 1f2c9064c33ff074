package requests

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// storedRequests are the requests of the history that a page works on, in place of a typed one.
type storedRequests struct {
	desk      *desk.Desk
	numbers   []int
	onChanged func()

	content *fyne.Container // hidden while there are none
	line    *widget.Label
	choose  *widgets.Button
}

func newStoredRequests(d *desk.Desk, onChanged func()) *storedRequests {
	s := &storedRequests{desk: d, onChanged: onChanged, line: &widget.Label{Truncation: fyne.TextTruncateEllipsis}}
	s.choose = newButton(d, "Choose from the history…", "Drill one stored request or many, such as imported ones.",
		s.list)
	forget := newButton(d, "Type a request instead", "Go back to the request that you typed.", func() { s.set(nil) })
	s.content = container.NewBorder(nil, nil, nil, forget, s.line)
	s.content.Hide()
	return s
}

func (s *storedRequests) set(numbers []int) {
	var names []string
	for _, number := range numbers {
		names = append(names, fmt.Sprint("#", number))
	}
	s.numbers, s.content.Hidden = numbers, len(numbers) == 0
	listed := widgets.Excerpt(strings.Join(names, ", "), 200)
	s.line.SetText(view.Count(len(numbers), "request") + " from the history: " + listed)
	s.onChanged()
}

func (s *storedRequests) list() {
	var stored []history.Summary
	s.desk.Work("Reading the history", func(_ context.Context, env *action.Env) (err error) {
		stored, err = env.History().List()
		return err
	}, func(err error) {
		stored = slices.DeleteFunc(stored, func(r history.Summary) bool { return r.Source == history.Damaged })
		slices.Reverse(stored)
		switch {
		case err != nil:
		case len(stored) == 0:
			s.desk.Status("The history is empty. Send a request, paste a curl command or open a HAR file first.")
		default:
			s.ask(stored)
		}
	})
}

// ask lists the stored requests in a dialog, where a click takes one or leaves it out.
func (s *storedRequests) ask(stored []history.Summary) {
	chosen := make(map[int]bool)
	for _, number := range s.numbers {
		chosen[number] = true
	}
	table, filter := widgets.NewTable(), widgets.NewEntry("")
	columns := []view.Column{view.Words("Chosen"), view.Figures("#"), view.Words("Source"), view.Words("Request")}
	table.Set(view.NewTable("", columns, stored, func(r history.Summary) []view.Cell {
		return []view.Cell{
			view.Text(view.When(chosen[r.Number], "yes")), view.Int(r.Number), view.Text(string(r.Source)),
			view.Text(r.Method + " " + r.URL),
		}
	}))
	table.Marked = func(i int) bool { return chosen[stored[i].Number] }
	table.OnRow = func(i int) {
		chosen[stored[i].Number] = !chosen[stored[i].Number]
		table.Refresh()
	}
	filter.PlaceHolder, filter.OnChanged = "Filter the rows", table.Filter
	all := widgets.PlainButton("Choose all that are listed", func() {
		for _, i := range table.Rows() {
			chosen[stored[i].Number] = true
		}
		table.Refresh()
	})
	use := widgets.PlainButton("Use these", func() {
		var numbers []int
		for _, r := range slices.Backward(stored) {
			if chosen[r.Number] {
				numbers = append(numbers, r.Number)
			}
		}
		s.set(numbers)
	})
	use.AsPrimary()
	content := widgets.Between(container.NewBorder(nil, nil, nil, all, filter), table,
		widgets.Aside("Click a request to choose it, and again to leave it out."))
	box := widgets.NewDialog(s.desk.Window, "Requests to drill", "Cancel", content, use)
	size := s.desk.Window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.6, size.Height*0.7))
	widgets.ShowDialog(s.desk.Window, box)
}
