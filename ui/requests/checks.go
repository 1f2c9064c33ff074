package requests

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/gateway"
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
		newCheckCard(lang.L("1. Time"), lang.L("Was the request signed within the window?")),
		newCheckCard(lang.L("2. Proof"), lang.L("Do signature and digest match what arrived?")),
		newCheckCard(lang.L("3. New"), lang.L("Is this the first request with its nonce?")),
	}}
	c.content = container.NewPadded(container.NewGridWithColumns(len(c.cards), c.cards[0], c.cards[1], c.cards[2]))
	c.lighting = d.NewAnimation(lightingPause, func(time.Duration) bool { return c.lightNext() })
	return c
}

// show starts on the checks of one request. seen is nil for another server's.
func (c *checks) show(seen *gateway.Observation) {
	c.lighting.Stop()
	c.trace, c.lit = nil, 0
	var note string
	switch {
	case seen == nil:
		note = lang.L("Only the embedded server shows its checks.")
	case seen.Trace == nil:
		note = lang.L("This request was answered without any check.")
	default:
		c.trace = seen.Trace
		c.lighting.Start()
	}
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

// checkCard is one check: its verdict, as a word, an icon and a colour, and the
// values that it compared.
type checkCard struct {
	widget.BaseWidget
	name, question string
	verdict        security.Verdict

	frame  *canvas.Rectangle
	icon   *widget.Icon
	title  *widget.Label
	values *widget.RichText
}

func newCheckCard(name, question string) *checkCard {
	c := &checkCard{
		name: name, question: question,
		frame: &canvas.Rectangle{}, icon: widget.NewIcon(nil),
		title:  &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis},
		values: &widget.RichText{Truncation: fyne.TextTruncateEllipsis},
	}
	c.ExtendBaseWidget(c)
	c.set(security.Check{}, "")
	return c
}

// set shows a check, or none if it has no verdict, with a note if one is given.
func (c *checkCard) set(check security.Check, note string) {
	title, icon := c.name, fyne.Resource(theme.NewDisabledResource(theme.RadioButtonIcon()))
	switch check.Verdict {
	case security.Passed:
		title, icon = title+": "+lang.L("passed"), theme.NewSuccessThemedResource(theme.ConfirmIcon())
	case security.Failed:
		title, icon = title+": "+lang.L("failed"), theme.NewErrorThemedResource(theme.CancelIcon())
	case security.Skipped:
		title, note = title+": "+lang.L("skipped"), lang.L("Another check had refused the request.")
	}
	c.verdict = check.Verdict
	c.title.SetText(title)
	c.icon.SetResource(icon)
	c.values.Segments = []widget.RichTextSegment{smallText(c.question, theme.ColorNameForeground, false)}
	if note != "" {
		c.values.Segments = append(c.values.Segments, smallText(note, theme.ColorNamePlaceHolder, false))
	}
	for _, value := range check.Values {
		c.values.Segments = append(c.values.Segments,
			smallText(value.Name+"  ", theme.ColorNamePlaceHolder, true),
			smallText(action.Printable(fmt.Sprintf("%.120s", value.Text)), theme.ColorNameForeground, false))
	}
	c.Refresh()
}

func smallText(text string, colour fyne.ThemeColorName, inline bool) *widget.TextSegment {
	return &widget.TextSegment{Text: text, Style: widget.RichTextStyle{ColorName: colour, SizeName: theme.SizeNameCaptionText, Inline: inline}}
}

// Refresh implements [fyne.CanvasObject], and follows the theme.
func (c *checkCard) Refresh() {
	edge := theme.ColorNameSeparator
	switch c.verdict {
	case security.Passed:
		edge = theme.ColorNameSuccess
	case security.Failed:
		edge = theme.ColorNameError
	}
	c.frame.FillColor, c.frame.StrokeColor = theme.Color(theme.ColorNameHeaderBackground), theme.Color(edge)
	c.frame.StrokeWidth, c.frame.CornerRadius = 2, theme.InputRadiusSize()
	c.BaseWidget.Refresh()
}

// CreateRenderer implements [fyne.Widget].
func (c *checkCard) CreateRenderer() fyne.WidgetRenderer {
	heading := container.NewBorder(nil, nil, nil, container.NewPadded(c.icon), c.title)
	return widget.NewSimpleRenderer(container.NewStack(c.frame, container.NewPadded(container.NewBorder(heading, nil, nil, nil, c.values))))
}
