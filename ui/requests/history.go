package requests

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// historyList lists the model's rows, newest first.
type historyList struct {
	content fyne.CanvasObject
	model   *model
	list    *widgets.List
	empty   *widget.Label
}

func newHistoryList(m *model, recall func(row)) *historyList {
	h := &historyList{model: m, empty: &widget.Label{Text: "Nothing has been sent yet.", Importance: widget.LowImportance}}
	h.list = widgets.NewList(func() int { return len(m.rows) }, newHistoryRow, h.fillRow)
	h.list.OnSelected = func(i widget.ListItemID) {
		if chosen := m.rows[h.flip(i)]; chosen != m.at {
			recall(chosen)
		}
	}
	h.content = container.NewStack(h.list, h.empty)
	return h
}

// flip turns a place in the list into its place in the model, and back.
func (h *historyList) flip(i int) int { return len(h.model.rows) - 1 - i }

func (h *historyList) refresh() {
	h.empty.Hidden = len(h.model.rows) > 0
	h.content.Refresh()
	if at := h.model.place(); at >= 0 {
		h.list.Select(h.flip(at))
	} else {
		h.list.UnselectAll()
	}
}

func newHistoryRow() fyne.CanvasObject {
	return container.NewBorder(nil, nil, nil, widget.NewLabel(""), &widget.Label{Truncation: fyne.TextTruncateEllipsis})
}

func (h *historyList) fillRow(i widget.ListItemID, object fyne.CanvasObject) {
	r, cells := h.model.rows[h.flip(i)], object.(*fyne.Container)
	request, outcome := cells.Objects[0].(*widget.Label), cells.Objects[1].(*widget.Label)
	request.SetText(view.Printable(r.title()))
	text, importance := r.outcome()
	outcome.Importance = importance
	outcome.SetText(view.Printable(fmt.Sprintf("%.22s", text)))
	cells.Refresh() // the outcome's width has changed
}

func (r row) title() string {
	switch {
	case r.answered() && r.Source == history.Edited:
		return fmt.Sprintf("#%d  %s", r.Number, "edited, replayed")
	case r.answered() && r.response().Replay:
		return fmt.Sprintf("#%d  %s", r.Number, "replayed")
	}
	return fmt.Sprintf("#%d  %s %.80s", r.Number, r.Method, telling(r.URL))
}

// telling returns the part of a URL that best tells it from its neighbours in a narrow list.
func telling(url string) string {
	_, rest, full := strings.Cut(url, "://")
	switch host, path, _ := strings.Cut(rest, "/"); {
	case !full || strings.HasPrefix(url, "/"):
		return url
	case path == "":
		return host
	default:
		return "…/" + path
	}
}

func (r row) outcome() (string, widget.Importance) {
	switch {
	case r.answered() && r.response().Failed():
		return r.response().Outcome(), widget.DangerImportance
	case r.answered():
		return r.response().Outcome(), widget.SuccessImportance
	case r.Incomplete:
		return "incomplete", widget.WarningImportance
	case r.Source == history.Sent:
		return r.Time.Local().Format("2 Jan 15:04"), widget.LowImportance
	}
	return string(r.Source), widget.LowImportance
}
