package requests

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// console is the page on which one request is written, sent, replayed and examined.
type console struct {
	*page
	model model
	show  func(command.Outcome) // the tab's, since a result also concerns the server's views
	// unready says why the embedded server cannot take a request now, if it cannot.
	unready func() error
	reading desk.Latest
	// composed is the result of Send while it is being shown, which must not undo what was typed while it was awaited.
	composed action.Result
	own      bool // the result being shown is the user's, not a lesson's
	orphan   int  // the number of the last request shown that went to an earlier sitting's server

	replay, tamper, copyCurl, clear *widgets.Button
	delay                           *widgets.Select

	composer   *composer
	checks     *checks
	transcript *transcript
	history    *historyList
}

func newConsole(d *desk.Desk, show func(command.Outcome), unready func() error, recalled func()) *console {
	c := &console{show: show, unready: unready, checks: newChecks(d), transcript: newTranscript()}
	c.page = newPage(d, "Console", "Press Send to sign this request, then Replay to try to run it twice.",
		newButton(d, "Send", theme.MailSendIcon(), "Sign the request afresh, with the time and a new nonce, and send it.", c.send))
	c.composer = newComposer(d, c.enable, c.primary.Press)
	c.history = newHistoryList(&c.model, func(r row) { c.recall(r); recalled() })
	c.obstacle = func() error { return cmp.Or(c.composer.err(), unready()) }
	c.onEnable = c.enableReplay
	c.fillToolbar()

	rows := container.NewVSplit(widgets.Between(c.composer.content, c.checks.content, nil), c.transcript.content)
	rows.Offset = 0 // the transcript gets all that the checks do not need
	c.item.Content = container.NewVScroll(rows)
	return c
}

func (c *console) fillToolbar() {
	d := c.desk
	c.replay = newButton(d, "Replay", theme.MediaReplayIcon(),
		"Send the request on show again, byte for byte, as an eavesdropper could.", func() { c.replayWith(nil) })
	c.tamper = newButton(d, "Edit and replay", theme.DocumentCreateIcon(),
		"Change the request on show, and send it under its old proof.", func() {
			c.withCurrent(func(entry history.Entry) { showTampering(d, entry, c.replayWith) })
		})
	c.delay = newMenu(delayText(time.Hour) + "00")
	for _, seconds := range []time.Duration{0, 5, 15, 60, 125, 300} {
		c.delay.Options = append(c.delay.Options, delayText(seconds*time.Second))
	}
	c.setDelay(0)
	c.copyCurl = newButton(d, "Copy as curl", theme.ContentCopyIcon(),
		"Copy the request on show as a curl command, masked unless it is revealed.", c.copyAsCurl)
	c.clear = newButton(d, "Clear history", theme.DeleteIcon(), "Remove every stored request, with its credentials.", c.askToClear)
	c.toolbar.Objects = append(c.toolbar.Objects, c.replay, c.tamper, c.delay, layout.NewSpacer(),
		newButton(d, "Paste curl", theme.ContentPasteIcon(), "Read the curl command on the clipboard. It is never run.", c.pasteCurl),
		newButton(d, "Open HAR", theme.FolderOpenIcon(), "Put the requests that a browser recorded into the history.", c.browse),
		c.copyCurl, c.clear)
}

func delayText(delay time.Duration) string {
	if delay == 0 {
		return "Replay at once"
	}
	return "Replay after" + " " + durationText(delay)
}

func (c *console) setDelay(delay time.Duration) { choose(c.delay, delayText(delay)) }

func (c *console) chosenDelay() time.Duration {
	delay, _ := time.ParseDuration(c.delay.Selected[strings.LastIndex(c.delay.Selected, " ")+1:]) // "at once" is none
	return delay
}

func (c *console) enableReplay() {
	var nothing, empty, waiting string
	if _, ok := c.model.current(); !ok {
		nothing = "Send a request first, or choose one in the history."
	}
	if len(c.model.rows) == 0 {
		empty = "The history is empty."
	}
	if err := c.unready(); err != nil {
		waiting = err.Error()
	} else if c.busy {
		waiting = "The last request has not been answered yet."
	}
	if !c.model.at.answered() && c.orphan == c.model.at.Number {
		waiting = "The embedded server that this request was signed for has ended. Send signs it afresh."
	}
	c.replay.DisableBecause(cmp.Or(nothing, waiting))
	c.tamper.DisableBecause(cmp.Or(nothing, waiting))
	c.copyCurl.DisableBecause(nothing)
	c.clear.DisableBecause(empty)
	if nothing != "" || (history.Draft{URL: c.model.at.URL}).ForEmbedded() {
		c.delay.Enable()
	} else { // only the embedded server's clock can be moved
		c.setDelay(0)
		c.delay.Disable()
	}
}

func (c *console) send() {
	c.composer.remember()
	draft := c.composer.draft()
	c.deliver(line{"http", "send", draft.URL}.withRequest(draft).with("scheme", draft.Scheme).
		with("keys", draft.KeyFile).with("key", draft.KeyID).withDuration("skew", c.composer.skew.skew))
}

// replayWith replays the request on show, with the flags that edit it, if any.
func (c *console) replayWith(edits line) {
	if number, ok := c.model.current(); ok {
		c.deliver(append(line{"http", "replay", strconv.Itoa(number)}.withDuration("after", c.chosenDelay()), edits...))
	}
}

func (c *console) deliver(request line) {
	c.reading.Abandon()
	c.run(request, func(outcome command.Outcome) {
		if _, sent := outcome.Action.(*httpcmd.Send); sent {
			c.composed = outcome.Result
		}
		c.own = true
		c.show(outcome)
		c.composed, c.own = nil, false
	}, func() {
		c.headline.Say("That request got no answer.")
		c.composer.key.relist() // a vanished key is one cause
		c.listStored()          // it may have been stored before it failed
	})
}

// present shows a delivery, and sets the controls as its command had them.
func (c *console) present(delivery *httpcmd.Delivery, made action.Action) {
	if c.desk.InLesson() && !c.own {
		c.model.tell(delivery)
	} else {
		c.model.show(delivery)
	}
	c.showAnswered(delivery.View())
	if c.composed == delivery {
		return
	}
	c.composer.set(delivery.Sent.Draft)
	switch made := made.(type) {
	case *httpcmd.Send:
		c.composer.skew.set(made.Skew)
	case *httpcmd.Replay:
		c.setDelay(made.After)
	}
	c.enable()
}

// recall goes back to a row of the history.
func (c *console) recall(r row) {
	c.model.at = r
	if r.answered() {
		c.composer.set(r.delivery.Sent.Draft)
		c.showAnswered(r.alone().View())
		return
	}
	c.withCurrent(func(entry history.Entry) {
		c.showStored(entry)
		c.headline.Say(fmt.Sprintf("Request %d, from the history. It is ready to send.", entry.Number))
	})
}

func (c *console) showAnswered(v view.View) {
	c.reading.Abandon()
	c.headline.Set(v)
	c.checks.show(c.model.at.response().Observation)
	c.transcript.show(c.model.at.exchange)
	c.refresh()
}

// showStored puts a request on show that has no answer to go with it.
func (c *console) showStored(entry history.Entry) {
	c.model.at = row{Summary: entry.Summary()}
	if entry.Draft.ForEmbedded() && !strings.HasPrefix(entry.Signed.URL, c.desk.Env.Server.Origin()+"/") {
		c.orphan = entry.Number
	}
	c.composer.set(entry.Draft)
	c.checks.clear("")
	c.transcript.showStored(entry)
	c.refresh()
}

func (c *console) refresh() {
	c.item.Content.Refresh() // the composer may have grown
	c.history.refresh()
	c.enable()
}

// withCurrent hands use the request on show, which it may have to read from disk.
func (c *console) withCurrent(use func(history.Entry)) {
	wanted, at := c.reading.Begin(), c.model.at
	if at.answered() {
		use(at.delivery.Sent)
		return
	}
	var entry history.Entry
	c.desk.Work("Reading the request", func(_ context.Context, env *action.Env) (err error) {
		entry, err = httpcmd.Stored(env, &at.Number)
		return err
	}, func(err error) {
		if err == nil && wanted() {
			use(entry)
		}
	})
}
