package network

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/network/editor"
	"github.com/trustbench/trustbench/ui/widgets"
)

// panels are the drawer of the Elect page. Only the one in sight is kept up to date.
type panels struct {
	drawer   *frame.Drawer
	curves   *curvesPanel
	ranking  *rankingPanel
	bridges  *bridgesPanel
	messages *messagesPanel
	all      []frame.Panel
}

func newPanels(t *Tab) *panels {
	reveal := t.Editor.Reveal
	p := &panels{
		curves: newCurvesPanel(), ranking: &rankingPanel{table: widgets.NewTable(), reveal: reveal},
		bridges: newBridgesPanel(reveal), messages: newMessagesPanel(reveal),
	}
	table := editor.NewTable(t.Editor)
	p.all = []frame.Panel{
		{Name: "Curves", Content: p.curves.content, OnShown: func() { p.curves.show(t.model) }},
		{Name: "Ranking", Content: p.ranking.table, OnShown: func() { p.ranking.show(t.model) }},
		{Name: "Nodes and links", Content: table.Content, OnShown: table.Show},
		{Name: "Bridge load", Content: p.bridges.content, OnShown: func() { p.bridges.show(t.model) }},
		{Name: "Messages", Content: p.messages.content, OnShown: func() { p.messages.show(t.model) }},
	}
	p.drawer = frame.NewDrawer(p.all...)
	return p
}

func (p *panels) refresh() {
	for _, panel := range p.all {
		if p.drawer.Showing(panel.Name) {
			panel.OnShown()
		}
	}
}

// curvesPanel has the paper's two curves.
type curvesPanel struct {
	prompted
	charts chartPair
}

func newCurvesPanel() *curvesPanel {
	charts := newChartPair()
	return &curvesPanel{newPrompted(charts.content()), charts}
}

func (p *curvesPanel) show(m *model) {
	const prompt = "Run an election to chart the candidates, and the share of nodes in consensus."
	if p.say(view.When(m.playback == nil, prompt)) {
		p.charts.set(m.playback.curves())
	}
}

// chartPair is two charts side by side.
type chartPair [2]*widgets.Chart

func newChartPair() chartPair {
	return chartPair{widgets.NewChart(chart.Chart{}), widgets.NewChart(chart.Chart{})}
}

func (c chartPair) content() fyne.CanvasObject { return container.NewGridWithRows(1, c[0], c[1]) }

// set shows the first two of some charts.
func (c chartPair) set(charts []chart.Chart) {
	for i := range min(len(c), len(charts)) {
		c[i].Set(charts[i])
	}
}

// rankingPanel lists the living nodes, best first.
type rankingPanel struct {
	table  *widgets.Table
	reveal func(election.NodeID)
	ranked ranked
}

// ranked is what the ranking was made from.
type ranked struct {
	graph    *topology.Graph
	analysis *analysis
	settings election.Settings
}

func (p *rankingPanel) show(m *model) {
	now := ranked{m.network, m.analysis, m.settings}
	if p.ranked == now {
		return
	}
	p.ranked = now
	columns := []view.Column{
		view.Figures("Rank"), view.Words("Node"), view.Words("Role"),
		view.Figures("Score"), view.Figures("Links"), view.Words("May it lead?"),
	}
	profiles, order := m.profiles, m.ranking
	p.table.OnRow = func(row int) { p.reveal(order[row]) }
	p.table.Set(view.NewTable("", columns, order, func(i election.NodeID) []view.Cell {
		node := profiles[i]
		return []view.Cell{
			view.Int(node.Rank), view.Text(nameIn(now.graph, i)), view.Text(node.Role.String()),
			netcmd.Score(node.Score), view.Int(node.Degree), view.Text(cmp.Or(handicapOf(node, now.settings), "Yes.")),
		}
	}))
}

// bridgesPanel shows how many claims each bridge has passed on so far.
type bridgesPanel struct {
	prompted
	table  *widgets.Table
	bars   *widgets.Chart
	reveal func(election.NodeID)
}

func newBridgesPanel(reveal func(election.NodeID)) *bridgesPanel {
	p := &bridgesPanel{table: widgets.NewTable(), bars: widgets.NewChart(chart.Chart{}), reveal: reveal}
	split := container.NewHSplit(p.table, p.bars)
	split.Offset = 0.36
	p.prompted = newPrompted(split)
	return p
}

func (p *bridgesPanel) show(m *model) {
	const mostBars = 10
	loads := bridgeLoads(m)
	if !p.say(cmp.Or(
		view.When(m.playback == nil, "Run an election to count the claims that each bridge passes on."),
		view.When(len(loads) == 0, "This network has no bridges."),
	)) {
		return
	}
	g := m.network
	columns := []view.Column{view.Words("Bridge"), view.Figures("Claims passed on")}
	p.table.OnRow = func(row int) { p.reveal(loads[row].node) }
	p.table.Set(view.NewTable("", columns, loads, func(l load) []view.Cell {
		return []view.Cell{view.Text(nameIn(g, l.node)), view.Int(l.claims)}
	}))
	bars := chart.Chart{
		Title: "The busiest bridges", Y: chart.Axis{Label: "Claims", Max: 1},
		Series: []chart.Series{{Style: chart.Bars}},
	}
	for i, l := range loads[:min(len(loads), mostBars)] {
		bars.Categories = append(bars.Categories, m.shortName(l.node, underBar))
		bars.Series[0].Points = append(bars.Series[0].Points, chart.Point{X: float64(i), Y: float64(l.claims)})
	}
	p.bars.Set(bars)
}

// load is how many claims a bridge has passed on.
type load struct {
	node   election.NodeID
	claims int
}

// bridgeLoads lists the bridges, busiest first.
func bridgeLoads(m *model) []load {
	if m.playback == nil {
		return nil
	}
	var loads []load
	for _, i := range m.ranking {
		if claims := m.playback.sim.Load(i); claims > 0 || m.profiles[i].Role == election.Bridge {
			loads = append(loads, load{i, claims})
		}
	}
	slices.SortFunc(loads, func(a, b load) int { return cmp.Or(b.claims-a.claims, cmp.Compare(a.node, b.node)) })
	return loads
}

// messagesPanel is the log of deliveries, newest first. The drawer filters it.
type messagesPanel struct {
	content fyne.CanvasObject
	table   *widgets.Table
	count   *widget.Label
	reveal  func(election.NodeID)
}

func newMessagesPanel(reveal func(election.NodeID)) *messagesPanel {
	p := &messagesPanel{table: widgets.NewTable(), count: widgets.Aside(""), reveal: reveal}
	p.content = widgets.Flush(p.count, p.table, nil)
	return p
}

func (p *messagesPanel) show(m *model) {
	defer p.content.Refresh()
	if m.playback == nil {
		say(p.count, "Run an election to read its messages.")
		p.table.Set(view.Table{})
		return
	}
	g, latest := m.network, m.playback.Log()
	name := func(i election.NodeID) string { return nameIn(g, i) }
	columns := []view.Column{
		view.Figures("Tick"), view.Words("From"), view.Words("To"), view.Words("Kind"), view.Words("It says"),
	}
	p.table.OnRow = func(row int) { p.reveal(latest[row].From) }
	p.table.Set(view.NewTable("", columns, latest, func(d sim.Delivery) []view.Cell {
		return []view.Cell{
			view.Int(d.Due), view.Text(name(d.From)), view.Text(name(d.To)),
			view.Text(string(d.Kind())), view.Text(view.When(d.Refused, "Refused: ") + d.Says(name)),
		}
	}))
	all := m.playback.sim.Messages()
	last := "These are the last " + view.Figure(len(latest)) + " of " + view.Count(all, "message") + "."
	say(p.count, view.When(all > int64(len(latest)), last))
}
