package requests

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/frame"
)

// accounts shows the demo bank's balances, and what the last request did to them.
type accounts struct {
	rows              fyne.CanvasObject
	checking, savings *widget.Label
	shown             bank.Balances
}

func newAccounts() *accounts {
	checkingRow, checking := frame.Fact("Checking", "")
	savingsRow, savings := frame.Fact("Savings", "")
	a := &accounts{rows: closeRows(8, checkingRow, savingsRow), checking: checking, savings: savings}
	a.show(bank.Opening(), bank.Opening())
	return a
}

// update follows a bank that something other than one request may have changed.
func (a *accounts) update(server *demo.Server) {
	if now, err := server.Balances(); err == nil && now != a.shown {
		a.show(now, now)
	}
}

func (a *accounts) showDelivery(delivery *httpcmd.Delivery) {
	if delivery.Balances != nil {
		a.show(delivery.Responses[0].Before, *delivery.Balances)
	}
}

func (a *accounts) show(before, after bank.Balances) {
	a.shown = after
	a.checking.SetText(balanceText(before.Checking, after.Checking))
	a.savings.SetText(balanceText(before.Savings, after.Savings))
}

func balanceText(before, after int64) string {
	switch {
	case after > before:
		return "(+" + view.Figure(after-before) + ")  " + view.Figure(after)
	case after < before:
		return "(−" + view.Figure(before-after) + ")  " + view.Figure(after)
	}
	return view.Figure(after)
}
