package network

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// panels are the ranking and the two curves, under the canvas.
type panels struct {
	content fyne.CanvasObject
	ranking *widgets.Table
	curves  [2]*widgets.Chart
	charts  fyne.CanvasObject
	prompt  *widget.Label

	ranked  ranked
	onChose func(node int32)
}

// ranked is what the ranking was made from.
type ranked struct {
	graph, remains *topology.Graph
	settings       election.Settings
}

func newPanels(onChose func(node int32)) *panels {
	p := &panels{ranking: widgets.NewTable(), onChose: onChose}
	for i := range p.curves {
		p.curves[i] = widgets.NewChart(chart.Chart{})
	}
	p.charts = container.NewGridWithColumns(len(p.curves), p.curves[0], p.curves[1])
	p.prompt = &widget.Label{
		Text:      lang.L("Run an election to chart the candidates,\nand the share of nodes in consensus."),
		Alignment: fyne.TextAlignCenter, Importance: widget.LowImportance,
	}
	split := container.NewHSplit(p.ranking, container.NewStack(p.charts, container.NewCenter(p.prompt)))
	split.Offset = 0.41
	p.content = split
	return p
}

func (p *panels) showRanking(m *model, settings election.Settings) {
	g, profiles, order := m.graph(), m.profiles, m.ranking
	if p.ranked == (ranked{g, m.remains, settings}) {
		return
	}
	p.ranked = ranked{g, m.remains, settings}
	columns := []action.Column{
		action.Number(lang.L("Rank")), action.Text(lang.L("Node")), action.Text(lang.L("Role")),
		action.Number(lang.L("Score")), action.Text(lang.L("Stands")),
	}
	p.ranking.OnRow = func(row int) { p.onChose(order[row]) }
	p.ranking.Set(action.NewTable("", columns, order, func(i election.NodeID) []string {
		stands := lang.L("no")
		if settings.MayStand(profiles[i].Figures) {
			stands = lang.L("yes")
		}
		return []string{
			action.Figure(profiles[i].Rank), fmt.Sprintf("%.20s", g.Node(i).Name()),
			lang.L(profiles[i].Role.String()), action.Figure(profiles[i].Score), stands,
		}
	}))
}

func (p *panels) showCurves(of *playback) {
	setVisible(p.charts, of != nil)
	setVisible(p.prompt, of == nil)
	if of == nil {
		return
	}
	curves := of.curves()
	for i := range min(len(curves), len(p.curves)) {
		p.curves[i].Set(curves[i])
	}
}

// due reports whether a live election should redraw its words and charts.
func (p *panels) due() bool { return p.curves[0].Due() }
