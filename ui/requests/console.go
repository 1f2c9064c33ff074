package requests

import (
	"cmp"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/security/stage"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The panels of the console's drawer that the code refers to.
const (
	editPanel     = "Edit"
	historyPanel  = "History"
	cachePanel    = "Cache"
	responsePanel = "Response"
)

const consoleHint = "Press Send, and watch the request go past the eavesdropper."

// console is the page on which one request is written, sent, replayed and examined.
type console struct {
	*page
	editor     *editor
	line       *requestLine
	checks     *checks
	transcript *transcript
	history    *historyList
	cache      *cacheView

	skew, wait     time.Duration
	clock, waits   *form.Field
	replay, tamper *widgets.Button

	shown, inFront bool // the tab is in sight, and this is its page in front
	reading        desk.Latest
	orphan         int // the number of the last request shown whose embedded server has ended
}

func newConsole(d *desk.Desk, server *serverPanel) *console {
	c := &console{checks: newChecks(), transcript: newTranscript(d), inFront: true}
	c.page = newPage(d, "Console", "Press Send to sign this request, then Replay to try to run it twice.",
		newButton(d, "Send", "Sign the request afresh, with the time and a new nonce, and send it.", c.send))
	c.play(newStageView(d, consoleHint))
	c.line = newRequestLine(newButton(d, "Edit", "Change the method, the URL, the body or the headers.", c.edit))
	c.server, c.editor = server, newEditor(c.page, consoleDraft.recall(d.Prefs, transferDraft()))
	c.history = newHistoryList(d, c.recall, c.clearStored)
	c.transcript.signature.onCheck = c.checkSignature
	c.cache = newCacheView(d, func() bool { return c.shown && c.inFront && c.Drawer.Showing(cachePanel) })

	c.clock = form.Slider(c.form, "Clock", &c.skew, form.Span(-24*time.Hour),
		seconds(-600, -300, -180, -125, -115, -60, -30, -15, -8, -3, -1, 0,
			1, 3, 8, 15, 30, 60, 115, 125, 180, 300, 600)...)
	c.clock.Hint("How far it runs ahead, or behind if negative.")
	replayForm := form.New(nil, "")
	replayForm.OnChanged = c.enable
	c.waits = form.Slider(replayForm, "Waits", &c.wait, form.Span(0), seconds(0, 5, 11, 15, 30, 60, 125, 300)...)
	c.replay = newButton(d, "Replay", "Send the request on show again, byte for byte, as an eavesdropper could.",
		func() { c.replayWith(new(httpcmd.Replay)) })
	c.tamper = newButton(d, "Edit and replay…", "Change the request on show, and send it under its old proof.", func() {
		c.withCurrent(func(entry history.Entry) { showTampering(d, entry, c.replayWith) })
	})
	c.onEnable = func() {
		c.enableReplay(replayForm.Problem())
		c.showDraft()
	}

	c.Buttons = []fyne.CanvasObject{c.replay}
	c.Stage = widgets.Flush(c.line.content, c.Stage, nil)
	c.Drawer = frame.NewDrawer(slices.Concat([]frame.Panel{
		{Name: editPanel, Content: container.NewVScroll(margin(c.editor.fields.content))},
		{Name: "Checks", Content: c.checks.content},
	}, c.transcript.panels(), []frame.Panel{
		{Name: historyPanel, Content: c.history.content, OnShown: c.listStored},
		{Name: cachePanel, Content: c.cache.content, OnShown: c.cache.read},
	})...)
	c.Inspector = frame.Inspector(server.bank, server.guard,
		frame.Section("Customer", c.clock.Row), frame.Section("Eavesdropper", c.waits.Row, c.tamper), c.editor.more())
	return c
}

// showDraft follows the editor, which may be out of sight.
func (c *console) showDraft() {
	draft := c.editor.draft()
	c.line.show(draft)
	if closed := !draft.ForEmbedded(); closed != c.player.closed {
		c.player.closed = closed
		c.player.refresh()
	}
}

// edit opens the editor, or closes it again.
func (c *console) edit() {
	if c.Drawer.Showing(editPanel) {
		c.Drawer.Close()
		return
	}
	c.Drawer.Open(editPanel)
	c.desk.Window.Canvas().Focus(c.editor.fields.body.Entry)
}

func (c *console) enableReplay(problem string) {
	switch at := c.history.at; {
	case at.Number == 0:
		problem = "Send a request first, or choose one in the history."
	case !at.answered() && at.Number == c.orphan:
		problem = "The embedded server that this request was signed for has ended. Send signs it afresh."
	}
	c.replay.DisableBecause(cmp.Or(problem, c.waiting()))
	c.tamper.DisableBecause(cmp.Or(problem, c.waiting()))
	widgets.SetVisible(c.waits.Row, c.canWait())
}

// canWait reports whether a replay can be put off. Only the embedded server's clock can be moved.
func (c *console) canWait() bool {
	return c.history.at.Number == 0 || history.Draft{URL: c.history.at.URL}.ForEmbedded()
}

func (c *console) send() {
	consoleDraft.remember(c.desk.Prefs, c.editor.draft())
	send := command.New[httpcmd.Send]()
	send.URL, send.Key, send.RequestFlags = c.editor.flags()
	send.Scheme, send.Skew = c.server.scheme, c.skew
	c.deliver(send)
}

// replayWith replays the request on show, with the edits that replay holds.
func (c *console) replayWith(replay *httpcmd.Replay) {
	replay.Number = new(c.history.at.Number)
	if c.canWait() {
		replay.After = c.wait
	}
	c.deliver(replay)
}

func (c *console) deliver(a action.Of[*httpcmd.Delivery]) {
	c.reading.Abandon()
	run(c.page, a, func(delivery *httpcmd.Delivery) {
		c.history.add(a, delivery)
		if _, replayed := a.(*httpcmd.Replay); replayed { // a Send must not undo what was typed while it was awaited
			c.editor.set(delivery.Sent.Draft)
		}
		c.showAnswered()
		c.server.accounts.showDelivery(delivery)
		if delivery.Balances == nil && !c.Drawer.Showing(historyPanel) { // another server shows no checks
			c.Drawer.Open(responsePanel)
		}
	}, func() {
		c.editor.keys.relist() // a vanished key is one cause
		c.listStored()         // it may have been stored before it failed
	})
}

// present shows a result that was made elsewhere, and sets the controls as its action had them.
func (c *console) present(o command.Outcome) {
	switch result := o.Result.(type) {
	case *httpcmd.Delivery:
		if c.desk.InLesson() {
			c.history.addStep(o.Action, result)
		} else {
			c.history.add(o.Action, result)
		}
		switch made := o.Action.(type) {
		case *httpcmd.Send:
			c.skew = made.Skew
		case *httpcmd.Replay:
			c.wait = made.After
		}
		c.clock.Show()
		c.waits.Show()
		c.editor.set(result.Sent.Draft)
		c.showAnswered()
	case *httpcmd.KeyMade:
		c.editor.keys.choose(result.Set, result.ID)
	case *httpcmd.Imported:
		c.showImported(result)
	case *httpcmd.Listing:
		c.history.merge(result.Requests)
		c.Drawer.Open(historyPanel)
	case *httpcmd.StoredRequest:
		c.history.at = row{Summary: result.Summary}
		c.history.merge([]history.Summary{result.Summary})
		c.withCurrent(c.showStored)
	case *httpcmd.DemoState:
		if o.Action.(*httpcmd.Demo).RestartCache {
			c.showRestart()
		}
	case *httpcmd.Cleared:
		c.showCleared(result)
	}
	c.history.refresh()
}

// showAnswered shows the exchange that is chosen in the history.
func (c *console) showAnswered() {
	c.reading.Abandon()
	at := c.history.at
	c.player.playFrom(at.story())
	c.checks.show(at.response())
	c.transcript.show(at.exchange)
	c.history.refresh()
	c.enable()
}

// showRestart adds a restart of the cache to the diagram, if that is the last thing that befell its request.
func (c *console) showRestart() {
	story, _ := c.desk.Env.Server.Journal().Story(c.history.at.Number)
	if last := len(story.Events) - 1; last > 0 && story.Events[last].Kind == stage.Restart {
		c.player.playFrom(story, last)
	}
}

// clearAnswer takes away what came of the request that was on show.
func (c *console) clearAnswer() {
	c.player.clear(consoleHint)
	c.checks.clear()
}
