package requests

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// historyList lists a model's rows, newest first, or those that a search finds.
type historyList struct {
	model
	desk    *desk.Desk
	listed  []row
	content fyne.CanvasObject
	list    *widgets.List
	empty   *widget.Label
	clear   *widgets.Button

	search    *widgets.Entry
	found     map[int]bool // by number, the stored requests that hold the search's words
	searched  int          // how many rows there were then
	searching desk.Latest
}

func newHistoryList(d *desk.Desk, recall func(row), clearStored func()) *historyList {
	h := &historyList{desk: d, empty: widgets.Aside(""), search: widgets.NewEntry("")}
	h.list = widgets.NewList(func() int { return len(h.listed) }, newHistoryRow, h.fillRow)
	h.list.OnSelected = func(i widget.ListItemID) {
		if chosen := h.listed[i]; chosen != h.at {
			recall(chosen)
		}
	}
	h.search.PlaceHolder = "Search by URL, header, body, date or answer"
	h.search.OnChanged = func(string) { h.find() }
	h.clear = newButton(d, "Clear history", "Remove every stored request, with its credentials.", func() {
		d.Ask("Remove every request from the history? They cannot be brought back.", "Clear", func(yes bool) {
			if yes {
				clearStored()
			}
		})
	})
	h.content = container.NewPadded(container.NewBorder(
		container.NewBorder(nil, nil, nil, h.clear, h.search), nil, nil, nil, container.NewStack(h.list, h.empty)))
	h.refresh()
	return h
}

// find searches the stored requests, which may be large, in the background.
func (h *historyList) find() {
	query, wanted := history.ParseQuery(h.search.Text), h.searching.Begin()
	h.searched = len(h.rows)
	var found []history.Summary
	var stopped bool
	h.searching.Job = h.desk.Work("Searching the history", func(ctx context.Context, env *action.Env) (err error) {
		found, err = env.History().Search(ctx, query)
		if stopped = errors.Is(err, context.Canceled); stopped {
			return nil // each letter stops the search before it, which is no news
		}
		return err
	}, func(err error) {
		if err != nil || stopped || !wanted() {
			return
		}
		h.found = make(map[int]bool)
		for _, summary := range found {
			h.found[summary.Number] = true
		}
		h.refresh()
	})
}

func (h *historyList) refresh() {
	query := history.ParseQuery(h.search.Text)
	if len(query) > 0 && h.searched != len(h.rows) {
		h.find()
	}
	h.listed = h.listed[:0]
	for _, r := range slices.Backward(h.rows) {
		if len(query) == 0 || h.found[r.Number] || r.matches(query) {
			h.listed = append(h.listed, r)
		}
	}
	h.empty.Text, h.empty.Hidden = "No request holds all these words.", len(h.listed) > 0
	if len(h.rows) > 0 {
		h.clear.DisableBecause("")
	} else {
		h.empty.Text = "Nothing has been sent yet."
		h.clear.DisableBecause("The history is empty.")
	}
	h.content.Refresh()
	if at := slices.Index(h.listed, h.at); at >= 0 {
		h.list.Select(at)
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
	r, cells := h.listed[i], object.(*fyne.Container).Objects
	request, outcome := cells[0].(*widget.Label), cells[1].(*widget.Label)
	request.SetText(view.Printable(r.title()))
	text, importance := r.outcome()
	outcome.Importance = importance
	outcome.SetText(view.Printable(text))
}

func (r row) matches(query history.Query) bool {
	outcome, _ := r.outcome()
	return query.Matches(r.title(), outcome)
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
		return r.response().Outcome(), importanceOf(r.delivery.VerdictOn(r.response()))
	case r.Incomplete:
		return "incomplete", widget.WarningImportance
	case r.Source == history.Sent:
		return r.Time.Local().Format("2 Jan 15:04"), widget.LowImportance
	}
	return string(r.Source), widget.LowImportance
}
