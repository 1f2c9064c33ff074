package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// newWelcome returns the strip that lies under the tabs at the first start, and offers the lessons.
func newWelcome(choose, dismiss func()) fyne.CanvasObject {
	lessons, leave := widgets.PlainButton("Choose a lesson", choose), widgets.PlainButton("Close", dismiss)
	lessons.Icon, leave.Icon = theme.HelpIcon(), theme.CancelIcon()
	head := container.NewBorder(nil, nil, nil, container.NewHBox(lessons, leave),
		widgets.Heading("Welcome to Trustbench"))
	words := widgets.Paragraph("Each tab opens on a sample: press its blue button for a first answer. " +
		"Or take a lesson, which shows one point in a few minutes.")
	margins := layout.NewCustomPaddedLayout(theme.InnerPadding(), 0, theme.InnerPadding(), theme.InnerPadding())
	body := container.New(margins, widgets.Between(head, words, nil))
	return container.NewStack(widgets.NewTint(), widgets.Flush(widget.NewSeparator(), body, nil))
}
