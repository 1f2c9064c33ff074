package requests

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// results lays out a result on a stage: its advice, then its tables side by side.
// The sentence is the headline's.
type results struct{ content *fyne.Container }

// newResults shows an intro until there is a result.
func newResults(intro fyne.CanvasObject) results { return results{container.NewStack(intro)} }

func (r results) show(v view.View) {
	advice, tables := container.NewVBox(), container.NewGridWithRows(1)
	if text := strings.Join(v.Advice(view.Window), " "); text != "" {
		advice.Add(widgets.Paragraph(view.Printable(text)))
	}
	for _, data := range v.Tables {
		if data.Len > 0 {
			tables.Add(newResultTable(data))
		}
	}
	r.content.Objects = []fyne.CanvasObject{widgets.Between(advice, tables, nil)}
	r.content.Refresh()
}

// under returns a stage with a request above the results.
func (r results) under(e *editor) fyne.CanvasObject {
	return container.NewVScroll(margin(widgets.Between(e.fields.content, r.content, nil)))
}

// newResultTable spells out a row under the table when it is clicked, since a cell may be cut short.
func newResultTable(data view.Table) fyne.CanvasObject {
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
