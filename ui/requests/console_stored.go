package requests

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/history"
)

// listStored adds the requests of earlier sittings, and of other programs, to the history's list.
func (c *console) listStored() {
	var stored []history.Summary
	c.desk.Work("Reading the history", func(_ context.Context, env *action.Env) (err error) {
		stored, err = env.History().List()
		return err
	}, func(error) { c.list(stored) })
}

func (c *console) list(stored []history.Summary) {
	c.model.merge(stored)
	c.refresh()
}

func (c *console) askToClear() {
	c.desk.Ask("Remove every request from the history? They cannot be brought back.", "Clear", func(yes bool) {
		if yes {
			c.clearStored()
		}
	})
}

func (c *console) clearStored() {
	c.work("Clearing the history…", line{"http", "history", "--clear"}, c.show)
}

// cleared empties the views. The composer keeps its request.
func (c *console) cleared() {
	c.reading.Abandon()
	c.model = model{}
	c.checks.clear("")
	c.transcript.clear()
	c.refresh()
}

func (c *console) pasteCurl() {
	pasted := strings.TrimSpace(fyne.CurrentApp().Clipboard().Content())
	if pasted == "" {
		c.headline.Say("The clipboard is empty. Copy a curl command first, as with a browser's Copy as cURL.")
		return
	}
	c.work("Reading the curl command…", line{"http", "import"}.with("curl", pasted), c.show)
}

func (c *console) browse() { c.desk.ChooseFile([]string{".har"}, c.open) }

func (c *console) open(path string) {
	c.work("Reading the file…", line{"http", "import", "--", path}, func(outcome command.Outcome) {
		c.desk.OnOpened(path)
		c.show(outcome)
	})
}

// imported lists the new requests, and puts the first on show.
func (c *console) imported(result *httpcmd.Imported) {
	c.reading.Abandon()
	c.list(result.Requests)
	if len(result.Stored) > 0 {
		c.showStored(result.Stored[0])
	}
}

func (c *console) copyAsCurl() {
	c.withCurrent(func(entry history.Entry) {
		var curl string
		revealed := c.transcript.revealed(entry)
		c.desk.Work("Writing the curl command", func(context.Context, *action.Env) (err error) {
			curl, err = httpcmd.AsCurl(entry, revealed)
			return err
		}, func(err error) {
			if err != nil {
				return
			}
			fyne.CurrentApp().Clipboard().SetContent(curl)
			if revealed {
				c.desk.Status("Copied as a curl command, with its credentials in the clear.")
			} else {
				c.desk.Status("Copied as a curl command, masked. Tick Reveal masked values to copy it whole.")
			}
		})
	})
}

// showListed puts a stored request on show, and leaves the headline alone.
func (c *console) showListed(summary history.Summary) {
	c.model.at = row{Summary: summary}
	c.list([]history.Summary{summary})
	c.withCurrent(c.showStored)
}
