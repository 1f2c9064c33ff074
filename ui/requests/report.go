package requests

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// report lays out a result under its form: the reasons, then the tables and
// charts side by side. The sentence is the headline's.
type report struct {
	content *fyne.Container
}

func newReport() *report { return &report{content: container.NewStack()} }

func (r *report) show(v view.View) {
	notes, parts := container.NewVBox(), container.NewGridWithRows(1)
	for _, note := range v.Notes {
		notes.Add(widgets.Paragraph(view.Printable(note)))
	}
	for _, data := range v.Tables {
		if data.Len > 0 {
			parts.Add(newReportTable(data))
		}
	}
	for _, data := range v.Charts {
		parts.Add(widgets.NewChart(data))
	}
	r.content.Objects = []fyne.CanvasObject{container.NewBorder(notes, nil, nil, nil, parts)}
	r.content.Refresh()
}

// newReportTable spells out a row under the table when it is clicked, since a cell may be cut short.
func newReportTable(data view.Table) fyne.CanvasObject {
	title, table, whole := widgets.Heading(data.Title), widgets.NewTable(), widgets.Paragraph("")
	title.Hidden, whole.Hidden = data.Title == "", true
	content := container.NewBorder(title, whole, nil, nil, table)
	table.Set(data)
	table.OnRow = func(i int) {
		whole.SetText(view.Printable(strings.Join(data.Shown(i), " · ")))
		whole.Show()
		content.Refresh()
	}
	return content
}

// under returns a whole page: its form, and then the report.
func (r *report) under(form ...fyne.CanvasObject) fyne.CanvasObject {
	top := container.NewVBox(container.NewPadded(container.NewVBox(form...)), widget.NewSeparator())
	return container.NewVScroll(widgets.Between(top, r.content, nil))
}
