package queue

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/ui/widgets"
)

// results are the two charts of the experiment so far, and its counts beside Table 1.
type results struct {
	content fyne.CanvasObject
	charts  [2]*widgets.Chart
	counts  *widgets.Table
	caption *widget.Label
}

func newResults() *results {
	r := &results{
		charts:  [2]*widgets.Chart{widgets.NewChart(chart.Chart{}), widgets.NewChart(chart.Chart{})},
		counts:  widgets.NewTable(),
		caption: widgets.Paragraph(""),
	}
	r.caption.SizeName = theme.SizeNameCaptionText
	r.content = container.New(resultsLayout{}, r.charts[0], r.charts[1], r.counts, r.caption)
	return r
}

func (r *results) due() bool { return r.charts[0].Due() }

func (r *results) show(view action.View, served int, m *model) {
	for i, c := range r.charts {
		c.Set(view.Charts[i])
	}
	r.counts.Set(view.Tables[0])
	setText(r.caption, fmt.Sprintf(lang.L("%s served in all. %s"), action.Figure(served), caveat(m)))
}

func caveat(m *model) string {
	switch {
	case m.outdated():
		return lang.L("The settings have changed since.")
	case m.setup.IsPaper():
		return lang.L("Table 1 has the same settings.")
	}
	return lang.L("Table 1 has other settings.")
}

// resultsLayout places the charts, the table and its caption. A table scrolls
// rather than ask for room, so it is given what its five rows and columns need.
type resultsLayout struct{}

func (resultsLayout) tableSize() fyne.Size {
	row := fyne.MeasureText("0", theme.TextSize(), fyne.TextStyle{}).Height + 2*theme.InnerPadding() + theme.Padding()
	return fyne.NewSize(28.5*theme.TextSize(), 5*row)
}

func (l resultsLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	plot, caption := objects[0], objects[3]
	return l.tableSize().AddWidthHeight(2*plot.MinSize().Width, caption.MinSize().Height)
}

func (l resultsLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	plots, table, caption := objects[:2], objects[2], objects[3]
	// A picture is sharp only on whole pixels.
	plotSize := fyne.NewSize(float32(int(size.Width-l.tableSize().Width)/2), float32(int(size.Height)))
	for i, plot := range plots {
		plot.Move(fyne.NewPos(float32(i)*plotSize.Width, 0))
		plot.Resize(plotSize)
	}
	table.Move(fyne.NewPos(2*plotSize.Width, 0))
	table.Resize(l.tableSize())
	caption.Move(table.Position().AddXY(0, table.Size().Height))
	caption.Resize(fyne.NewSize(table.Size().Width, size.Height-table.Size().Height))
}
