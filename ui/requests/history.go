package requests

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/ui/widgets"
)

// historyList lists the model's exchanges, newest first.
type historyList struct {
	content fyne.CanvasObject
	model   *model
	list    *widget.List
	empty   *widget.Label
}

func newHistory(m *model, recall func(at int)) *historyList {
	h := &historyList{model: m, empty: &widget.Label{Text: lang.L("Nothing has been sent yet."), Importance: widget.LowImportance}}
	h.list = widget.NewList(func() int { return len(m.exchanges) }, newHistoryRow, h.fillRow)
	h.list.OnSelected = func(row widget.ListItemID) {
		if at := h.flip(row); at != m.at {
			recall(at)
		}
	}
	h.content = container.NewBorder(widgets.Heading(lang.L("History")), nil, nil, nil, h.list, h.empty)
	return h
}

// flip turns a row into its place in the model, and back.
func (h *historyList) flip(i int) int { return len(h.model.exchanges) - 1 - i }

func (h *historyList) refresh() {
	h.empty.Hide()
	h.list.Refresh()
	h.list.Select(h.flip(h.model.at))
}

func newHistoryRow() fyne.CanvasObject {
	return container.NewBorder(nil, nil, nil, widget.NewLabel(""), &widget.Label{Truncation: fyne.TextTruncateEllipsis})
}

func (h *historyList) fillRow(row widget.ListItemID, object fyne.CanvasObject) {
	e, cells := h.model.exchanges[h.flip(row)], object.(*fyne.Container)
	request, outcome := cells.Objects[0].(*widget.Label), cells.Objects[1].(*widget.Label)
	sent, response := e.sent(), e.response()
	text := fmt.Sprintf("#%d  %s %.80s", sent.Number, sent.Draft.Method, sent.Draft.URL)
	if response.Replay {
		text = fmt.Sprintf("#%d  %s", sent.Number, lang.L("replayed"))
	}
	request.SetText(action.Printable(text))
	if outcome.Importance = widget.SuccessImportance; response.Failed() {
		outcome.Importance = widget.DangerImportance
	}
	outcome.SetText(action.Printable(fmt.Sprintf("%.22s", response.Outcome())))
	cells.Refresh() // the outcome's width has changed
}
