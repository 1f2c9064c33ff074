package queue

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/ui/widgets"
)

// results are the two charts of the run so far, and its table.
type results struct {
	content fyne.CanvasObject
	charts  [2]*widgets.Chart
	counts  *widgets.Table
}

func newResults() *results {
	r := &results{charts: [2]*widgets.Chart{widgets.NewChart(chart.Chart{}), widgets.NewChart(chart.Chart{})}, counts: widgets.NewTable()}
	r.content = container.New(resultsLayout{}, r.charts[0], r.charts[1], r.counts)
	return r
}

func (r *results) due() bool { return r.charts[0].Due() }

func (r *results) show(v view.View) {
	for i, c := range r.charts {
		c.Set(v.Charts[i])
	}
	r.counts.Set(v.Tables[0])
}

// resultsLayout places the charts and the table. A table scrolls rather than
// ask for room, so it is given what five rows and columns need with a long class name.
type resultsLayout struct{}

func (resultsLayout) tableSize() fyne.Size {
	row := fyne.MeasureText("0", theme.TextSize(), fyne.TextStyle{}).Height + 2*theme.InnerPadding() + theme.Padding()
	return fyne.NewSize(17*theme.TextSize()+200, 5*row)
}

func (l resultsLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return l.tableSize().AddWidthHeight(2*objects[0].MinSize().Width, 0)
}

func (l resultsLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	plots, table := objects[:2], objects[2]
	// A picture is sharp only on whole pixels.
	plotSize := fyne.NewSize(float32(int(size.Width-l.tableSize().Width)/2), float32(int(size.Height)))
	for i, plot := range plots {
		plot.Move(fyne.NewPos(float32(i)*plotSize.Width, 0))
		plot.Resize(plotSize)
	}
	table.Move(fyne.NewPos(2*plotSize.Width, 0))
	table.Resize(fyne.NewSize(l.tableSize().Width, size.Height))
}
