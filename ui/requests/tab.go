// Package requests is the Requests tab: compose a request, sign and send it,
// replay it, and see the guard's three checks and the bank's balances. Start at [New].
package requests

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Tab implements [desk.Tab].
type Tab struct {
	desk    *desk.Desk
	model   model
	sending bool
	content fyne.CanvasObject

	send, replay *widgets.Button
	headline     *widgets.Headline
	composer     *composer
	checks       *checks
	transcript   *transcript
	accounts     *accounts
	store        *storeControls
	history      *historyList
}

// New returns the tab, open on a transfer that is ready to send.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, checks: newChecks(d), transcript: newTranscript(), accounts: newAccounts()}
	status := func(text string) { d.Status(text) }
	t.send = widgets.NewButton(status, lang.L("Send"), theme.MailSendIcon(),
		lang.L("Sign the request afresh, with the time and a new nonce, and send it."), t.sendDraft).AsPrimary()
	t.replay = widgets.NewButton(status, lang.L("Replay"), theme.MediaReplayIcon(),
		lang.L("Send the request on show again, byte for byte, as an eavesdropper could."), t.replayCurrent)
	t.headline = widgets.NewHeadline(d.Window, lang.L("Press Send to sign this request, then Replay to try to run it twice."))
	t.composer = newComposer(d, t.enableButtons, t.Primary)
	t.store = newStoreControls(d, t.headline.Say, t.enableButtons)
	t.history = newHistory(&t.model, t.recall)

	t.content = widgets.Frame{
		Toolbar:   container.NewHBox(t.send, t.replay, widget.NewSeparator(), t.composer.examples),
		Headline:  t.headline,
		Main:      container.NewVScroll(container.NewBorder(t.composer.content, nil, nil, nil, t.checks.content)),
		Below:     t.transcript.content,
		MainShare: 0.6,
		Inspector: container.NewBorder(
			container.NewVBox(t.accounts.content, widget.NewSeparator(), t.store.content, widget.NewSeparator()),
			nil, nil, nil, t.history.content),
	}.Build()
	t.enableButtons()
	return t
}

// Content implements [desk.Tab].
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Primary implements [desk.Tab]: it presses Send.
func (t *Tab) Primary() { t.send.Press() }

// SetShown implements [desk.Tab].
func (t *Tab) SetShown(shown bool) {
	if shown {
		t.composer.listKeys()
	} else {
		t.checks.finish()
	}
}

// Close implements [desk.Tab].
func (t *Tab) Close() { t.checks.finish() }

// Show implements [desk.Tab].
func (t *Tab) Show(outcome command.Outcome) {
	switch result := outcome.Result.(type) {
	case *httpcmd.Delivery:
		t.composer.set(result.Sent.Draft)
		t.present(result)
	case *httpcmd.KeyMade:
		t.composer.chooseKey(outcome.Action.(*httpcmd.Keygen).Keys, result.ID)
		t.headline.Set(result.View())
	}
}

func (t *Tab) sendDraft() {
	t.composer.remember()
	t.run(sendLine(t.composer.draft()))
}

func (t *Tab) replayCurrent() {
	if current, ok := t.model.current(); ok {
		t.run([]string{"http", "replay", strconv.Itoa(current.sent().Number)})
	}
}

func (t *Tab) run(line []string) {
	t.sending = true
	t.enableButtons()
	t.desk.Run(line, func(outcome command.Outcome) {
		t.sending = false
		if delivery, ok := outcome.Result.(*httpcmd.Delivery); ok {
			t.present(delivery)
			return
		}
		t.headline.Say(lang.L("That request got no answer."))
		t.composer.listKeys() // a vanished key is one cause
		t.enableButtons()
	})
}

// present shows a delivery with the balances that it left.
func (t *Tab) present(delivery *httpcmd.Delivery) {
	t.model.show(delivery)
	if delivery.Balances != nil {
		t.accounts.show(delivery.Responses[0].Before, *delivery.Balances)
	}
	t.showCurrent(delivery.View())
}

// recall goes back to an exchange of the history. The balances stay today's.
func (t *Tab) recall(at int) {
	t.model.at = at
	current, _ := t.model.current()
	t.composer.set(current.sent().Draft)
	alone := *current.delivery
	alone.Responses = []httpcmd.Response{current.response()}
	t.showCurrent(alone.View())
}

func (t *Tab) showCurrent(view action.View) {
	current, _ := t.model.current()
	t.headline.Set(view)
	t.checks.show(current.response().Observation)
	t.transcript.show(current)
	t.history.refresh()
	t.enableButtons()
}

func (t *Tab) enableButtons() {
	var waiting string
	switch {
	case t.sending:
		waiting = lang.L("The last request has not been answered yet.")
	case t.store.switching():
		waiting = lang.L("The nonce store is getting ready.")
	}
	sendBlock, replayBlock := waiting, waiting
	if err := t.composer.err(); err != nil {
		sendBlock = err.Error()
	}
	if _, ok := t.model.current(); !ok {
		replayBlock = lang.L("Send a request first.")
	}
	t.send.DisableBecause(sendBlock)
	t.replay.DisableBecause(replayBlock)
}
