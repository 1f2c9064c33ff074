package requests

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/ui/widgets"
)

// checks lists what each of the guard's three checks compared.
type checks struct {
	content *fyne.Container
	table   *widgets.Table
	note    *widget.Label // says why there is no table
}

func newChecks() *checks {
	c := &checks{content: container.NewStack(), table: widgets.NewTable(), note: widgets.Paragraph("")}
	c.clear()
	return c
}

func (c *checks) show(r httpcmd.Response) {
	switch {
	case r.Observation == nil:
		c.say("Only the embedded server shows its checks.")
	case r.Trace == nil:
		c.say("This request was answered without any check.")
	default:
		c.table.Set(r.Checks())
		c.content.Objects = []fyne.CanvasObject{c.table}
		c.content.Refresh()
	}
}

func (c *checks) clear() { c.say("What each check compared appears here.") }

func (c *checks) say(note string) {
	c.note.SetText(note)
	c.content.Objects = []fyne.CanvasObject{c.note}
	c.content.Refresh()
}
