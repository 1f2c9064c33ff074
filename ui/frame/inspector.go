package frame

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// Inspector stacks a page's sections: the few settings that matter, and the selection's facts.
func Inspector(sections ...fyne.CanvasObject) *fyne.Container { return container.NewVBox(sections...) }

// Section returns rows under a title, with a line below them.
func Section(title string, rows ...fyne.CanvasObject) *fyne.Container {
	section := container.NewVBox(widgets.Heading(title))
	section.Objects = append(append(section.Objects, rows...), container.NewPadded(widget.NewSeparator()))
	return section
}

// More is the settings that few need, which are folded under a button.
type More struct {
	Content *fyne.Container

	button *widgets.Button
	rows   *fyne.Container
}

// NewMore returns the rows, folded away.
func NewMore(rows ...fyne.CanvasObject) *More {
	m := &More{rows: container.NewVBox(rows...)}
	m.button = widgets.PlainButton("More settings", func() { m.SetOpen(m.rows.Hidden) })
	m.button.Importance, m.button.Alignment = widget.LowImportance, widget.ButtonAlignLeading
	m.Content = container.NewVBox(m.button, m.rows)
	m.SetOpen(false)
	return m
}

// SetOpen shows or hides the rows. Open them for a value that is wrong or unusual.
func (m *More) SetOpen(open bool) {
	m.rows.Hidden, m.button.Icon = !open, theme.MenuExpandIcon()
	if open {
		m.button.Icon = theme.MenuDropDownIcon()
	}
	m.Content.Refresh()
}

// Fact returns a row with a name, and a value that its label can be used to change.
func Fact(name, value string) (row fyne.CanvasObject, label *widget.Label) {
	label = widgets.Heading(value)
	label.Alignment = fyne.TextAlignTrailing
	return container.NewBorder(nil, nil, widget.NewLabel(name), nil, label), label
}
