package network

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// facts are the three rows that lead the inspector's section on a node.
type facts struct {
	content            fyne.CanvasObject
	backs, heard, hops fact

	measured measured
	meanHops float64
	best     float64 // in the node's component; 0 if that is too large to search here
}

// measured is what the mean hops were last found for.
type measured struct {
	analysis *analysis
	node     election.NodeID
}

// fact is a row that hides while it has no value.
type fact struct {
	row   fyne.CanvasObject
	value *widget.Label
}

func newFact(name string) fact {
	row, value := frame.Fact(name, "")
	return fact{row, value}
}

func (f fact) say(value string) {
	widgets.SetText(f.value, value)
	widgets.SetVisible(f.row, value != "")
}

func newFacts() *facts {
	f := &facts{backs: newFact("Backs"), heard: newFact("Heard it from"), hops: newFact("Mean hops")}
	tight := layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding())
	f.content = container.New(tight, f.backs.row, f.heard.row, f.hops.row)
	return f
}

func (f *facts) show(m *model, i election.NodeID) {
	backs, heard := backingOf(m, i)
	f.backs.say(backs)
	f.heard.say(heard)
	if m.stale || m.killed(i) || m.profiles[i].Degree == 0 {
		f.hops.say("")
		return
	}
	f.measure(m, i)
	best := f.best
	if run := m.playback; best == 0 && run != nil {
		best = run.bestHops
	}
	f.hops.say(fmt.Sprintf("%.2f", f.meanHops) + view.When(best > 0, fmt.Sprintf(" (best %.2f)", best)))
}

// backingOf says whom a node backs and who told it so, while there is an election.
func backingOf(m *model, i election.NodeID) (backs, heard string) {
	const none = "–" // keeps the rows still while the election plays
	if m.playback == nil || m.killed(i) {
		return "", ""
	}
	candidate := m.backs(i)
	switch {
	case candidate == election.Nobody:
		return "nobody yet", none
	case election.IsPhantom(m.network, candidate):
		backs = "a phantom"
	default:
		backs = m.shortName(candidate, inLegend)
	}
	from, at := m.playback.Heard(i)
	if _, captured := m.attackOf(i); captured || from == election.Nobody {
		return backs, none
	}
	return backs, m.shortName(from, underBar) + ", at tick " + view.Figure(at)
}

// measure searches from the node, and on a small network from all that it can reach.
func (f *facts) measure(m *model, i election.NodeID) {
	const mostVisits = 4_000_000 // about a frame's work
	if f.measured == (measured{m.analysis, i}) {
		return
	}
	g := cmp.Or(m.remains, m.network)
	f.measured, f.meanHops, f.best = measured{m.analysis, i}, metrics.MeanHops(g, i), 0
	if g.Len()*(g.Len()+2*g.Links()) > mostVisits {
		return
	}
	f.best = f.meanHops
	for _, members := range g.Components() {
		if slices.Contains(members, i) {
			for _, member := range members {
				f.best = min(f.best, metrics.MeanHops(g, member))
			}
		}
	}
}
