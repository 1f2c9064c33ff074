package requests

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// mostEntries is how many of the cache's entries are listed.
const mostEntries = 200

// cacheView lists what the embedded server remembers, each entry with the time
// that it has left. It reads the cache only when that may have changed, and
// counts down only while it is in sight and has an entry.
type cacheView struct {
	desk    *desk.Desk
	content fyne.CanvasObject
	list    *widgets.List
	note    *widget.Label

	entries   []security.Entry
	clock     *demo.Clock
	inSight   func() bool
	reading   desk.Latest
	countdown *desk.Animation
}

func newCacheView(d *desk.Desk, inSight func() bool) *cacheView {
	c := &cacheView{desk: d, inSight: inSight, note: widgets.Aside("")}
	c.list = widgets.NewList(func() int { return len(c.entries) }, newCacheRow, c.fillRow)
	c.list.OnSelected = c.list.Unselect
	c.content = container.NewPadded(container.NewBorder(c.note, nil, nil, nil, c.list))
	c.countdown = d.NewAnimation(time.Second, func(time.Duration) bool { return c.inSight() && c.draw() })
	return c
}

// read lists the cache afresh, if it is in sight.
func (c *cacheView) read() {
	c.countdown.Stop()
	wanted := c.reading.Begin()
	if !c.inSight() {
		return
	}
	var entries []security.Entry
	var failure error
	c.clock = c.desk.Env.Server.Clock()
	c.reading.Job = c.desk.Work("Reading the cache", func(ctx context.Context, env *action.Env) error {
		entries, failure = env.Server.Entries(ctx, mostEntries)
		return nil
	}, func(error) {
		if !wanted() {
			return
		}
		if c.entries = entries; c.draw() {
			c.countdown.Start()
		}
		if failure != nil {
			c.note.SetText("The cache cannot be read: " + view.Printable(failure.Error()) + ".")
		}
	})
}

// draw drops the entries that have expired, and reports whether any is left.
func (c *cacheView) draw() bool {
	now := c.clock.Now()
	c.entries = slices.DeleteFunc(c.entries, func(e security.Entry) bool { return !e.Expires.After(now) })
	note := "Requests that the server remembers, and for how long."
	switch protocol := c.desk.Env.Server.Protocol(); {
	case protocol.Name == demo.Off:
		note = "With the scheme off, the server remembers nothing."
	case protocol.Webhook != nil && protocol.Webhook.Remember() == 0:
		note = "This scheme has no ids, so the server remembers nothing."
	case protocol.Webhook != nil && len(c.entries) == 0:
		note = "The cache is empty. Each accepted request leaves its id for " +
			view.Span(protocol.Webhook.Remember()) + "."
	case len(c.entries) == 0:
		note = "The cache is empty. Each accepted request leaves an entry, which expires with the window."
	case len(c.entries) == mostEntries:
		note = fmt.Sprintf("The %d entries that have longest to live.", mostEntries)
	}
	if note != c.note.Text {
		c.note.SetText(note)
		c.content.Refresh()
	}
	c.list.Refresh()
	return len(c.entries) > 0
}

func newCacheRow() fyne.CanvasObject {
	const lifeWidth = 6
	life := &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, Alignment: fyne.TextAlignTrailing}
	return widgets.Columns([]float32{lifeWidth, 0}, life,
		&widget.Label{TextStyle: fyne.TextStyle{Monospace: true}, Truncation: fyne.TextTruncateEllipsis})
}

func (c *cacheView) fillRow(i widget.ListItemID, object fyne.CanvasObject) {
	entry, cells := c.entries[i], object.(*fyne.Container)
	cells.Objects[1].(*widget.Label).SetText(view.Printable(entry.Nonce))
	left := max(entry.Expires.Sub(c.clock.Now()), 0)
	life := fmt.Sprintf("%.0f s", math.Ceil(left.Seconds()))
	if left > time.Hour {
		life = fmt.Sprintf("%.0f h", math.Ceil(left.Hours()))
	}
	cells.Objects[0].(*widget.Label).SetText(life)
}
