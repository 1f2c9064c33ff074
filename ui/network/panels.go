package network

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// panels are the pages under the canvas.
type panels struct {
	*pager
	curves   *curvesPage
	ranking  *rankingPage
	protect  *protectPage
	bridges  *bridgesPage
	messages *messagesPage
}

func newPanels(t *Tab) *panels {
	p := &panels{
		pager: newPager(t.turned), curves: newCurvesPage(), ranking: &rankingPage{table: widgets.NewTable(), reveal: t.Reveal},
		protect: newProtectPage(t), bridges: newBridgesPage(t.Reveal), messages: newMessagesPage(t.Reveal, t.refreshLive),
	}
	p.add("Curves", p.curves)
	p.add("Ranking", p.ranking)
	p.add("To protect", p.protect)
	p.add("Bridge load", p.bridges)
	p.add("Messages", p.messages)
	p.turnTo(p.curves)
	return p
}

// curvesPage has the paper's two curves.
type curvesPage struct {
	prompted
	charts [2]*widgets.Chart
}

func newCurvesPage() *curvesPage {
	p := &curvesPage{charts: [2]*widgets.Chart{widgets.NewChart(chart.Chart{}), widgets.NewChart(chart.Chart{})}}
	p.prompted = newPrompted(container.NewGridWithColumns(2, p.charts[0], p.charts[1]))
	return p
}

func (p *curvesPage) show(m *model) {
	if p.say(unless(m.playback != nil, "Run an election to chart the candidates, and the share of nodes in consensus.")) {
		curves := m.playback.curves()
		for i := range min(len(curves), len(p.charts)) {
			p.charts[i].Set(curves[i])
		}
	}
}

// rankingPage lists the living nodes, best first.
type rankingPage struct {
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

func (p *rankingPage) content() fyne.CanvasObject { return p.table }

func (p *rankingPage) show(m *model) {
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
	p.table.Set(view.Untyped("", columns, order, func(i election.NodeID) []string {
		node := profiles[i]
		return []string{
			view.Figure(node.Rank), nameIn(now.graph, i), node.Role.String(), view.Figure(node.Score),
			view.Figure(node.Degree), cmp.Or(handicapOf(node, now.settings), "Yes."),
		}
	}))
}

// bridgesPage shows how many claims each bridge has passed on so far.
type bridgesPage struct {
	prompted
	table  *widgets.Table
	bars   *widgets.Chart
	reveal func(election.NodeID)
}

func newBridgesPage(reveal func(election.NodeID)) *bridgesPage {
	p := &bridgesPage{table: widgets.NewTable(), bars: widgets.NewChart(chart.Chart{}), reveal: reveal}
	split := container.NewHSplit(p.table, p.bars)
	split.Offset = 0.36
	p.prompted = newPrompted(split)
	return p
}

func (p *bridgesPage) show(m *model) {
	const mostBars = 10
	loads := m.bridgeLoads()
	if !p.say(cmp.Or(
		unless(m.playback != nil, "Run an election to count the claims that each bridge passes on."),
		unless(len(loads) > 0, "This network has no bridges."),
	)) {
		return
	}
	g := m.network
	columns := []view.Column{view.Words("Bridge"), view.Figures("Claims passed on")}
	p.table.OnRow = func(row int) { p.reveal(loads[row].node) }
	p.table.Set(view.Untyped("", columns, loads, func(l load) []string { return []string{nameIn(g, l.node), view.Figure(l.claims)} }))
	bars := chart.Chart{Title: "The busiest bridges", Y: chart.Axis{Label: "Claims", Max: 1}, Series: []chart.Series{{Style: chart.Bars}}}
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
func (m *model) bridgeLoads() []load {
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

// messagesPage is the log of deliveries, newest first.
type messagesPage struct {
	prompted
	table  *widgets.Table
	filter *widgets.Entry
	count  *widget.Label
	reveal func(election.NodeID)
}

func newMessagesPage(reveal func(election.NodeID), filtered func()) *messagesPage {
	p := &messagesPage{table: widgets.NewTable(), filter: widgets.NewEntry(""), count: note(""), reveal: reveal}
	p.filter.SetPlaceHolder("Filter, as in: r1 claim")
	p.filter.OnChanged = func(string) { filtered() }
	kinds := &widget.Label{SizeName: theme.SizeNameCaptionText, Text: "Name nodes, or one kind: hello,\ncard, report, endorsement, claim."}
	p.prompted = newPrompted(container.NewBorder(nil, nil, nil, container.NewVBox(p.filter, kinds, p.count), p.table))
	return p
}

func (p *messagesPage) show(m *model) {
	if !p.say(unless(m.playback != nil, "Run an election to read its messages.")) {
		return
	}
	g, run := m.network, m.playback.sim
	name := func(i election.NodeID) string { return nameIn(g, i) }
	found := m.playback.log.matching(logFilter(p.filter.Text, name))
	columns := []view.Column{
		view.Figures("Tick"), view.Words("From"), view.Words("To"), view.Words("Kind"), view.Words("It says"),
	}
	p.table.OnRow = func(row int) { p.reveal(found[row].From) }
	p.table.Set(view.Untyped("", columns, found, func(d sim.Delivery) []string {
		return []string{view.Figure(d.Due), name(d.From), name(d.To), d.Message.Kind().String(), contentOf(d.Message, name)}
	}))
	count := fmt.Sprintf("%s of %s.", view.Figure(len(found)), view.Count(run.Messages(), "message"))
	if run.Messages() > logLength {
		count += " " + fmt.Sprintf("The log keeps the last %s.", view.Figure(logLength))
	}
	p.count.SetText(count)
}
