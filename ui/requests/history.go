package requests

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// historyList lists a model's rows, newest first.
type historyList struct {
	model
	content fyne.CanvasObject
	list    *widgets.List
	empty   *widget.Label
	clear   *widgets.Button
}

func newHistoryList(d *desk.Desk, recall func(row), clearStored func()) *historyList {
	h := &historyList{empty: widgets.Aside("Nothing has been sent yet.")}
	h.list = widgets.NewList(func() int { return len(h.rows) }, newHistoryRow, h.fillRow)
	h.list.OnSelected = func(i widget.ListItemID) {
		if chosen := h.rows[h.flip(i)]; chosen != h.at {
			recall(chosen)
		}
	}
	h.clear = newButton(d, "Clear history", "Remove every stored request, with its credentials.", func() {
		d.Ask("Remove every request from the history? They cannot be brought back.", "Clear", func(yes bool) {
			if yes {
				clearStored()
			}
		})
	})
	h.content = besideTools(container.NewStack(h.list, h.empty), h.clear)
	h.refresh()
	return h
}

// flip turns a place in the list into its place in the model, and back.
func (h *historyList) flip(i int) int { return len(h.rows) - 1 - i }

func (h *historyList) refresh() {
	h.empty.Hidden = len(h.rows) > 0
	if h.empty.Hidden {
		h.clear.DisableBecause("")
	} else {
		h.clear.DisableBecause("The history is empty.")
	}
	h.content.Refresh()
	if at := h.place(); at >= 0 {
		h.list.Select(h.flip(at))
	} else {
		h.list.UnselectAll()
	}
}

func newHistoryRow() fyne.CanvasObject {
	const outcomeWidth = 15
	return widgets.Columns([]float32{0, outcomeWidth},
		&widget.Label{Truncation: fyne.TextTruncateEllipsis}, &widget.Label{Truncation: fyne.TextTruncateEllipsis})
}

func (h *historyList) fillRow(i widget.ListItemID, object fyne.CanvasObject) {
	r, cells := h.rows[h.flip(i)], object.(*fyne.Container).Objects
	request, outcome := cells[0].(*widget.Label), cells[1].(*widget.Label)
	request.SetText(view.Printable(r.title()))
	text, importance := r.outcome()
	outcome.Importance = importance
	outcome.SetText(view.Printable(text))
}

func (r row) title() string {
	title := fmt.Sprintf("#%d  %s %.120s", r.Number, r.Method, r.URL)
	switch {
	case r.answered() && r.Source == history.Edited:
		return title + ", edited and replayed"
	case r.answered() && r.response().Replay:
		return title + ", replayed"
	}
	return title
}

func (r row) outcome() (string, widget.Importance) {
	switch {
	case r.answered():
		return r.response().Outcome(), importanceOf(r.response().Verdict())
	case r.Incomplete:
		return "incomplete", widget.WarningImportance
	case r.Source == history.Sent:
		return r.Time.Local().Format("2 Jan 15:04"), widget.LowImportance
	}
	return string(r.Source), widget.LowImportance
}
