package requests

import (
	"context"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/history"
)

// recall goes back to a row of the history.
func (c *console) recall(r row) {
	c.history.at = r
	if r.answered() {
		c.editor.set(r.delivery.Sent.Draft)
		c.Headline.Show(command.Outcome{Action: r.action, Result: r.delivery})
		c.Headline.Tell(r.delivery.Only(r.copy).View())
		c.showAnswered()
		return
	}
	c.withCurrent(func(entry history.Entry) {
		c.showStored(entry)
		c.followScheme()
		c.Headline.Prompt(fmt.Sprintf("Request %d, from the history. It is ready to send.", entry.Number))
	})
}

// withCurrent hands use the request on show, which it may have to read from disk.
func (c *console) withCurrent(use func(history.Entry)) {
	wanted, at := c.reading.Begin(), c.history.at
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

// showStored puts a request on show that has no answer to go with it.
func (c *console) showStored(entry history.Entry) {
	c.history.at = row{Summary: entry.Summary()}
	if entry.Draft.ForEmbedded() && !strings.HasPrefix(entry.Signed.URL, c.desk.Env.Server.Origin()+"/") {
		c.orphan = entry.Number
	}
	c.editor.set(entry.Draft)
	c.clearAnswer()
	c.transcript.showStored(entry)
	c.history.refresh()
}

// listStored adds the requests of earlier runs, and of other programs, to the history's list.
func (c *console) listStored() {
	var stored []history.Summary
	c.desk.Work("Reading the history", func(_ context.Context, env *action.Env) (err error) {
		stored, err = env.History().List()
		return err
	}, func(error) {
		c.history.merge(stored)
		c.history.refresh()
	})
}

func (c *console) clearStored() { run(c.page, &httpcmd.History{Clear: true}, c.showCleared, nil) }

// showCleared empties the views. The editor keeps its request.
func (c *console) showCleared(action.Result) {
	c.reading.Abandon()
	c.history.model = model{}
	c.history.refresh()
	c.clearAnswer()
	c.transcript.clear()
}

func (c *console) importRequests(from *httpcmd.Import) {
	run(c.page, from, func(result *httpcmd.Imported) {
		if from.File != "" {
			c.desk.OnOpened(from.File)
		}
		c.showImported(result)
	}, nil)
}

// showImported lists the new requests, and puts the first on show.
func (c *console) showImported(result *httpcmd.Imported) {
	c.reading.Abandon()
	c.history.merge(result.Requests)
	if len(result.Stored) > 0 {
		c.showStored(result.Stored[0])
	}
	switch {
	case len(result.Stored) > 1:
		c.Drawer.Open(historyPanel)
	case len(result.Signatures) == 1:
		c.Drawer.Open(signaturePanel)
	}
	c.followScheme()
}

// followScheme has Send sign the stored request on show as its sender did.
// A scheme's file may be gone, and is left alone.
func (c *console) followScheme() {
	signature := c.transcript.signature
	if x := signature.explained; x != nil && !x.Scheme.IsFile() && !signature.entry.Draft.ForEmbedded() {
		c.server.follow(x.Scheme)
	}
}
