package requests

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// accounts shows the demo bank's balances, and what the last request did to them.
type accounts struct {
	content           fyne.CanvasObject
	checking, savings *widget.RichText
	shown             bank.Balances
}

func newAccounts() *accounts {
	a := &accounts{checking: widget.NewRichText(), savings: widget.NewRichText()}
	a.content = container.NewPadded(container.NewGridWithColumns(2,
		container.NewStack(widgets.NewTint(), a.checking), container.NewStack(widgets.NewTint(), a.savings)))
	a.show(bank.Opening(), bank.Opening())
	return a
}

// update follows a bank that something other than one request may have changed.
func (a *accounts) update(server *demo.Server) {
	if now, err := server.Balances(); err == nil && now != a.shown {
		a.show(now, now)
	}
}

func (a *accounts) show(before, after bank.Balances) {
	a.shown = after
	showAccount(a.checking, "Checking", before.Checking, after.Checking)
	showAccount(a.savings, "Savings", before.Savings, after.Savings)
}

func showAccount(text *widget.RichText, name string, before, after int64) {
	var change string
	switch {
	case after > before:
		change = "  +" + view.Figure(after-before)
	case after < before:
		change = "  −" + view.Figure(before-after)
	}
	text.Segments = []widget.RichTextSegment{
		&widget.TextSegment{Text: name},
		&widget.TextSegment{Text: view.Figure(after), Style: widget.RichTextStyle{
			Inline: true, SizeName: theme.SizeNameHeadingText, TextStyle: fyne.TextStyle{Bold: true},
		}},
		&widget.TextSegment{Text: change, Style: widget.RichTextStyle{
			Inline: true, ColorName: theme.ColorNamePrimary, TextStyle: fyne.TextStyle{Bold: true},
		}},
	}
	text.Refresh()
}
