package requests

import (
	"slices"
	"testing"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/security"
)

func TestALessonListsOnlyItsStorySoFar(t *testing.T) {
	sent := func(number int) *httpcmd.Delivery {
		return &httpcmd.Delivery{Sent: history.Entry{Number: number, Signed: new(security.SignedRequest)}, Responses: make([]httpcmd.Response, 1)}
	}
	var m model
	lists := func(want ...*httpcmd.Delivery) {
		t.Helper()
		if !slices.EqualFunc(m.rows, want, func(r row, d *httpcmd.Delivery) bool { return r.delivery == d }) {
			t.Errorf("the rows are %v, want %v", m.rows, want)
		}
	}
	first, own, second := sent(1), sent(2), sent(2)
	m.addStep(nil, first)
	m.add(nil, own)
	lists(first, own)
	m.addStep(nil, second)
	lists(first, second)
	m.addStep(nil, first)
	lists(first)
}
