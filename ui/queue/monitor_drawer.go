package queue

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The drawer's own panels. A view's further tables follow the figures, under their own titles.
const (
	chartsPanel  = "Charts"
	figuresPanel = "Figures"
	agesPanel    = "Waiting by age"
)

// monitorDrawer has the run's charts and tables, and the waiting requests by age. It draws only what is in sight.
type monitorDrawer struct {
	*frame.Drawer
	player   *player
	ages     fyne.CanvasObject
	waiting  *waitingView
	priority *priorityView

	shown   view.View
	shownAt time.Time
	charts  *fyne.Container
	tables  []*widgets.Table
	names   []string // of the panels after the charts
}

func newMonitorDrawer(p *player, onPick func()) *monitorDrawer {
	d := &monitorDrawer{
		Drawer: frame.NewDrawer(), player: p, waiting: newWaitingView(&p.playback, onPick), priority: newPriorityView(),
		charts: chartRow(nil),
	}
	d.ages = container.NewPadded(container.NewBorder(nil, d.priority.content, nil, nil, d.waiting))
	return d
}

// due reports whether a running queue's words and charts may be drawn again.
func (d *monitorDrawer) due() bool { return time.Since(d.shownAt) >= widgets.ChartInterval }

// show takes v, which sums up the run so far.
func (d *monitorDrawer) show(v view.View) {
	d.shown, d.shownAt = v, time.Now()
	names := []string{figuresPanel}
	for _, table := range v.Tables[1:] {
		names = append(names, table.Title)
	}
	if d.player.state.Waiting != nil {
		names = append(names, agesPanel)
	}
	if !slices.Equal(names, d.names) {
		d.names, d.tables = names, nil
		panels := []frame.Panel{{Name: chartsPanel, Content: d.charts, OnShown: d.fill}}
		for i, name := range names {
			panel := frame.Panel{Name: name, Content: d.ages, OnShown: d.fill}
			if i < len(v.Tables) {
				d.tables = append(d.tables, widgets.NewTable())
				panel.Content = d.tables[i]
			}
			panels = append(panels, panel)
		}
		d.SetPanels(panels...)
	}
	d.fill()
}

// fill brings the panel that is in sight up to date.
func (d *monitorDrawer) fill() {
	if d.Showing(chartsPanel) {
		if charts := d.shown.Charts[:min(len(d.shown.Charts), mostInARow)]; len(charts) != len(d.charts.Objects) {
			d.charts.Objects = chartRow(charts).Objects
			d.charts.Refresh()
		} else {
			for i, c := range charts {
				d.charts.Objects[i].(*widgets.Chart).Set(c)
			}
		}
	}
	for i, table := range d.tables {
		if d.Showing(d.names[i]) {
			table.Set(d.shown.Tables[i])
		}
	}
	if d.Showing(agesPanel) {
		d.waiting.tallied = d.player.state.Classes
		d.waiting.Refresh()
		d.priority.show(rank(d.player, d.player.track))
	}
}

// moveAges moves the requests of the view by age, unless they are too many to count in a few
// milliseconds. Then they move only as often as the charts do.
func (d *monitorDrawer) moveAges() {
	const most = 50_000
	if d.Showing(agesPanel) && d.player.state.Total().Left <= most {
		d.waiting.Refresh()
	}
}

// drawn returns the panel in sight, or nil unless that is a drawing.
// It is made of new widgets, since a widget can be on only one canvas.
func (d *monitorDrawer) drawn() fyne.CanvasObject {
	switch {
	case d.Showing(chartsPanel):
		return chartRow(d.shown.Charts)
	case d.Showing(agesPanel):
		waiting := newWaitingView(&d.player.playback, nil)
		waiting.tallied = d.player.state.Classes
		return waiting
	}
	return nil
}

// mostInARow is as many charts as there is room for. The rest are in the details.
const mostInARow = 3

// chartRow sets charts side by side.
func chartRow(charts []chart.Chart) *fyne.Container {
	row := container.NewGridWithRows(1)
	for _, c := range charts[:min(len(charts), mostInARow)] {
		row.Add(widgets.NewChart(c))
	}
	return row
}
