package requests

import (
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/ui/desk"
)

// lightingPause is slow enough for the eye to see the order of the checks.
const lightingPause = 220 * time.Millisecond

// checks shows the guard's three checks, lighting them one after another.
type checks struct {
	content  fyne.CanvasObject
	cards    [3]*checkCard
	trace    *security.Trace
	lit      int // how many cards show their verdict
	lighting *desk.Animation
}

func newChecks(d *desk.Desk) *checks {
	c := &checks{cards: [3]*checkCard{
		newCheckCard("1. Time", "Signed within the window?"),
		newCheckCard("2. Proof", "Does the proof match the request?"),
		newCheckCard("3. New", "Never seen before?"),
	}}
	room := canvas.NewRectangle(color.Transparent) // for a full card, so that nothing jumps as they light up
	room.SetMinSize(fyne.NewSquareSize(12 * theme.TextSize()))
	row := container.NewGridWithColumns(len(c.cards), c.cards[0], c.cards[1], c.cards[2])
	c.content = container.New(layout.NewCustomPaddedLayout(theme.InnerPadding(), 0, 0, 0), room, row)
	c.lighting = d.NewAnimation(lightingPause, func(time.Duration) bool { return c.lightNext() })
	return c
}

// show starts on the checks of one request. seen is nil for another server's.
func (c *checks) show(seen *demo.Observation) {
	switch {
	case seen == nil:
		c.clear("Only the embedded server shows its checks.")
	case seen.Trace == nil:
		c.clear("This request was answered without any check.")
	default:
		c.clear("")
		c.trace = seen.Trace
		c.lighting.Start()
	}
}

// clear puts the lights out. A note, if any, stands in for each card's question.
func (c *checks) clear(note string) {
	c.lighting.Stop()
	c.trace, c.lit = nil, 0
	for _, card := range c.cards {
		card.set(security.Check{}, note)
	}
}

// lightNext shows one more verdict, and reports whether any is left.
func (c *checks) lightNext() bool {
	if c.trace == nil || c.lit == len(c.cards) {
		return false
	}
	c.cards[c.lit].set(c.trace.Checks[c.lit], "")
	c.lit++
	return c.lit < len(c.cards)
}

// finish shows the remaining verdicts at once.
func (c *checks) finish() {
	c.lighting.Stop()
	for more := true; more; {
		more = c.lightNext()
	}
}
