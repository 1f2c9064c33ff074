package queue

import (
	"image"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The drawer's first panels. A view's further tables follow under their own titles.
const (
	chartsPanel  = "Charts"
	figuresPanel = "Figures"
)

// monitorStage is the waiting requests over the rank of one of them, and the drawer with the run's charts and tables.
type monitorStage struct {
	content  fyne.CanvasObject
	drawer   *frame.Drawer
	player   *player
	waiting  *waitingView
	priority *priorityView

	shown   view.View
	shownAt time.Time
	charts  [2]*widgets.Chart
	tables  []*widgets.Table
	names   []string // of the tables' panels
}

func newMonitorStage(p *player, onPick func()) *monitorStage {
	s := &monitorStage{
		player: p, drawer: frame.NewDrawer(), waiting: newWaitingView(&p.playback, onPick), priority: newPriorityView(),
		charts: [2]*widgets.Chart{widgets.NewChart(chart.Chart{}), widgets.NewChart(chart.Chart{})},
	}
	s.content = container.NewPadded(container.NewBorder(nil, s.priority.content, nil, nil, s.waiting))
	return s
}

// due reports whether a running queue's words and charts may be drawn again.
func (s *monitorStage) due() bool { return time.Since(s.shownAt) >= widgets.ChartInterval }

// show draws the player's state, and v, which sums up the run so far.
func (s *monitorStage) show(v view.View) {
	s.shown, s.shownAt = v, time.Now()
	s.waiting.tallied = s.player.state.classes
	s.waiting.Refresh()
	s.explain(s.priority)

	names := []string{figuresPanel}
	for _, table := range v.Tables[1:] {
		names = append(names, table.Title)
	}
	if !slices.Equal(names, s.names) {
		s.names, s.tables = names, nil
		charts := container.NewGridWithRows(1, s.charts[0], s.charts[1])
		panels := []frame.Panel{{Name: chartsPanel, Content: charts, OnShown: s.fillDrawer}}
		for _, name := range names {
			table := widgets.NewTable()
			s.tables = append(s.tables, table)
			panels = append(panels, frame.Panel{Name: name, Content: table, OnShown: s.fillDrawer})
		}
		s.drawer.SetPanels(panels...)
	}
	s.fillDrawer()
}

func (s *monitorStage) explain(in *priorityView) {
	_, paper := s.player.source.(*paperSource)
	_, synthetic := s.player.source.(*loadSource)
	in.show(s.player.selection(), s.player.state, paper || synthetic)
}

// fillDrawer brings the panel that is in sight up to date.
func (s *monitorStage) fillDrawer() {
	if s.drawer.Showing(chartsPanel) {
		for i, c := range s.charts {
			c.Set(s.shown.Charts[i])
		}
	}
	for i, name := range s.names {
		if s.drawer.Showing(name) {
			s.tables[i].Set(s.shown.Tables[i])
		}
	}
}

// picture is made of new widgets, since a widget can be on only one canvas.
func (s *monitorStage) picture() image.Image {
	priority, waiting := newPriorityView(), newWaitingView(&s.player.playback, nil)
	s.explain(priority)
	waiting.tallied = s.player.state.classes
	top := container.NewBorder(nil, priority.content, nil, nil, waiting)
	return widgets.Snapshot(container.NewGridWithRows(2, top, chartRow(s.shown.Charts)), fyne.NewSize(960, 540))
}

// chartRow sets charts side by side, as many as there is room for. The rest are in the details.
func chartRow(charts []chart.Chart) *fyne.Container {
	const most = 3
	row := container.NewGridWithRows(1)
	for _, c := range charts[:min(len(charts), most)] {
		row.Add(widgets.NewChart(c))
	}
	return row
}
