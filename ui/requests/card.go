package requests

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/ui/widgets"
)

// checkCard is one check: its verdict, as a word, an icon and a colour, and the
// values that it compared.
type checkCard struct {
	widget.BaseWidget
	name, question string
	verdict        security.Verdict

	frame          *canvas.Rectangle
	icon           *widget.Icon
	title, caption *widget.Label
	names, values  *fyne.Container
}

func newCheckCard(name, question string) *checkCard {
	c := &checkCard{
		name: name, question: question,
		frame: &canvas.Rectangle{}, icon: widget.NewIcon(nil),
		title:   &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis},
		caption: widgets.Paragraph(""),
		names:   closeRows(4), values: closeRows(4),
	}
	c.title.SizeName = theme.SizeNameSubHeadingText
	c.ExtendBaseWidget(c)
	c.set(security.Check{}, "")
	return c
}

// closeRows stacks labels with only gap between their lines of text.
func closeRows(gap float32, rows ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap-2*theme.InnerPadding()), rows...)
}

// set shows a check, or none if it has no verdict. Under the title goes the
// reason for a failure, or else the note, or else the check's question.
func (c *checkCard) set(check security.Check, note string) {
	title, icon := c.name, fyne.Resource(theme.NewDisabledResource(theme.RadioButtonIcon()))
	switch check.Verdict {
	case security.Passed:
		title, icon = title+": passed", theme.NewSuccessThemedResource(theme.ConfirmIcon())
	case security.Failed:
		title, icon = title+": failed", theme.NewErrorThemedResource(theme.CancelIcon())
	case security.Skipped:
		title, note = title+": skipped", "Another check had refused the request."
	}
	c.verdict, c.caption.Importance = check.Verdict, widget.MediumImportance
	c.names.Objects, c.values.Objects = nil, nil
	for _, value := range check.Values {
		text := view.Printable(fmt.Sprintf("%.120s", httpcmd.ValueInWords(value)))
		if value.Name == "reason" {
			note, c.caption.Importance = "Refused: "+text+".", widget.DangerImportance
			continue
		}
		c.names.Add(&widget.Label{Text: value.Name, Importance: widget.LowImportance})
		c.values.Add(&widget.Label{Text: text, Truncation: fyne.TextTruncateEllipsis})
	}
	c.title.Text, c.caption.Text = title, cmp.Or(note, c.question)
	c.icon.SetResource(icon)
	c.Refresh()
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
	compared := container.NewBorder(nil, nil, c.names, nil, c.values)
	text := container.NewPadded(closeRows(8, heading, c.caption, compared))
	return widget.NewSimpleRenderer(container.NewStack(c.frame, text))
}
