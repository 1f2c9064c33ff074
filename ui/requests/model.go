package requests

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
)

// row is a line of the history: a stored request and, if it was sent from this
// window, what came of it.
type row struct {
	history.Summary
	exchange // zero for a request that is only stored
}

func (r row) answered() bool { return r.delivery != nil }

// model is the history as the tab knows it, oldest first, and the request on show.
type model struct {
	rows  []row
	at    row // the one that Replay repeats; zero while nothing is on show
	steps int // how many of the rows, from the first, a lesson's steps made
}

// place returns where the request on show is among the rows, or -1.
func (m *model) place() int { return slices.Index(m.rows, m.at) }

// add puts a delivery's last exchange on show. One that was shown before, as
// by a lesson's Back, is not listed again.
func (m *model) add(made action.Action, delivery *httpcmd.Delivery) {
	summary := delivery.Sent.Summary()
	m.at = row{summary, exchange{made, delivery, len(delivery.Responses) - 1}}
	if m.place() >= 0 {
		return
	}
	for i := range delivery.Responses {
		m.rows = append(m.rows, row{summary, exchange{made, delivery, i}})
	}
}

// addStep is add for a step of a lesson. The rows of later steps and of the
// student's own tries go, since this step's workspace does not hold them.
func (m *model) addStep(made action.Action, delivery *httpcmd.Delivery) {
	m.rows = m.rows[:min(m.steps, len(m.rows))]
	m.add(made, delivery)
	m.steps = m.place() + 1
	m.rows = m.rows[:m.steps]
}

// merge adds the stored requests that have no row yet, each before the first
// row of a later request.
func (m *model) merge(stored []history.Summary) {
	listed := make(map[int]bool)
	for _, r := range m.rows {
		listed[r.Number] = true
	}
	missing := slices.DeleteFunc(slices.Clone(stored), func(s history.Summary) bool { return listed[s.Number] })
	slices.SortFunc(missing, func(a, b history.Summary) int { return cmp.Compare(a.Number, b.Number) })
	var rows []row
	for _, r := range m.rows {
		for ; len(missing) > 0 && missing[0].Number < r.Number; missing = missing[1:] {
			rows = append(rows, row{Summary: missing[0]})
		}
		rows = append(rows, r)
	}
	for _, summary := range missing {
		rows = append(rows, row{Summary: summary})
	}
	m.rows = rows
}
