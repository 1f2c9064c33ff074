package network

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
)

// handicapOf says what keeps a node from leading, if anything does.
func handicapOf(p election.Profile, settings election.Settings) string {
	switch stands := settings.MayStand(p.Figures); {
	case !stands && settings.Rules == election.Hardened:
		return fmt.Sprintf(lang.L("It cannot stand: it needs %s to endorse it."), action.Count(settings.Tolerate+1, "neighbour"))
	case !stands:
		return lang.L("It cannot stand, as a bridge near a room.")
	case !p.Eligible:
		return lang.L("As a bridge near a room, it ranks below every other kind of node.")
	}
	return ""
}

// allegianceOf says whom a node backs, if there is an election.
func allegianceOf(m *model, i int32) string {
	switch candidate := m.backs(i); {
	case m.playback == nil:
		return ""
	case m.killed(i):
		return lang.L("It has been killed.")
	case slices.Contains(m.playback.leaders, i):
		return lang.L("It is the leader.")
	case candidate == election.Nobody:
		return lang.L("It backs nobody.")
	case candidate == i:
		return lang.L("It backs itself.")
	default:
		return fmt.Sprintf(lang.L("It backs %.60s."), action.Printable(m.graph().Node(candidate).Name()))
	}
}

// slotOf says how long a node goes on collecting claims before it passes the best on.
func slotOf(m *model, i int32) string {
	if m.playback != nil {
		if end, open := m.playback.sim.Node(i).Slot(); open {
			return fmt.Sprintf(lang.L("It is collecting claims until tick %s."), action.Figure(end))
		}
	}
	return ""
}

// summaryOf describes a node in one line.
func summaryOf(m *model, i int32) string {
	p, name := m.profiles[i], action.Printable(m.graph().Node(i).Name())
	if m.killed(i) {
		return fmt.Sprintf("%.60s: %s", name, allegianceOf(m, i))
	}
	return fmt.Sprintf(lang.L("%.60s: %s, %s, score %s, rank %s. %s"), name,
		lang.L(p.Role.String()), action.Count(p.Degree, "link"), action.Figure(p.Score), action.Figure(p.Rank), allegianceOf(m, i))
}

// progressOf says how an unfinished election stands.
func progressOf(p *playback) string {
	curve := p.sim.Curve()
	now := curve[len(curve)-1]
	when := fmt.Sprintf(lang.L("Tick %s of %s:"), action.Figure(now.Tick), action.Figure(p.ticks))
	if now.Candidates == 0 {
		return when + " " + lang.L("the nodes exchange messages to work out their roles and scores.")
	}
	return when + " " + fmt.Sprintf(lang.L("%s in the running; %s of the nodes agree."),
		action.Count(now.Candidates, "candidate"), action.Percent(now.Consensus))
}
