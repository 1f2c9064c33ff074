package queue

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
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
	table := container.NewBorder(nil, r.caption, nil, nil, r.counts)
	r.content = container.New(tableBeside{}, container.New(layout.NewGridLayout(2), r.charts[0], r.charts[1]), table)
	return r
}

func (r *results) due() bool { return r.charts[0].Due() }

func (r *results) show(view action.View, setup scheduling.Setup) {
	for i, c := range r.charts {
		c.Set(view.Charts[i])
	}
	r.counts.Set(view.Tables[0])
	if setup.IsPaper() {
		setText(r.caption, lang.L("This run has the settings of the paper's Table 1."))
	} else {
		setText(r.caption, lang.L("Table 1 was made with other settings than this run."))
	}
}

// tableBeside gives its second object room for the table's five columns at the
// present size of text, and its first the rest.
type tableBeside struct{}

func (tableBeside) width() float32 { return 28.5 * theme.TextSize() }

func (l tableBeside) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[0].MinSize().AddWidthHeight(l.width(), 0).Max(fyne.NewSize(0, 14*theme.TextSize()))
}

func (l tableBeside) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	rest := size.Width - l.width()
	objects[0].Resize(fyne.NewSize(rest, size.Height))
	objects[1].Move(fyne.NewPos(rest, 0))
	objects[1].Resize(fyne.NewSize(l.width(), size.Height))
}
