package network

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// handicapOf says what keeps a node from leading, if anything does.
func handicapOf(p election.Profile, settings election.Settings) string {
	switch stands := settings.MayStand(p.Figures); {
	case !stands && settings.Rules == election.Hardened:
		return fmt.Sprintf("It cannot stand: it needs %s to endorse it.", view.Count(settings.Tolerate+1, "neighbour"))
	case !stands:
		return "It cannot stand, as a bridge near a room."
	case !p.Eligible:
		return "As a bridge near a room, it ranks below every other kind of node."
	}
	return ""
}

// whereIs puts a role in plain words.
func whereIs(role election.Role) string {
	switch role {
	case election.Core:
		return "inside a room"
	case election.Bridge:
		return "a bridge"
	}
	return "at the edge of a room"
}

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}

// allegianceOf says whose side a node is on.
func allegianceOf(m *model, i int32) string {
	kind, captured := m.attackOf(i)
	leads := view.When(m.playback != nil && m.playback.Leads(i), "It is the leader.")
	switch candidate := m.backs(i); {
	case m.killed(i):
		return "It has been killed."
	case captured:
		return sentences(leads, fmt.Sprintf("It is an attacker (%s).", kind), kind.Summary())
	case m.playback == nil || leads != "":
		return leads
	case candidate == election.Nobody:
		return "It backs nobody."
	case candidate == i:
		return "It backs itself."
	case election.IsPhantom(m.network, candidate):
		return fmt.Sprintf("It backs %s, a node that does not exist.", m.name(candidate))
	default:
		return fmt.Sprintf("It backs %s.", m.name(candidate))
	}
}

// accusationOf says who has flagged a node, if anyone has.
func accusationOf(m *model, i int32) string {
	if m.playback == nil {
		return ""
	}
	var against []election.Flag
	for flag := range m.playback.sim.Flags() {
		if flag.Node == i {
			against = append(against, flag)
		}
	}
	slices.SortStableFunc(against, func(a, b election.Flag) int { return cmp.Compare(a.By, b.By) })
	switch len(against) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("%s has flagged it: %s.", m.name(against[0].By), against[0].Why)
	default:
		return fmt.Sprintf("%s have flagged it; %s says: %s.",
			view.Count(len(against), "node"), m.name(against[0].By), against[0].Why)
	}
}

// strandingOf says what the network would lose with a cut vertex.
func strandingOf(m *model, i int32) string {
	return view.When(m.cutOff[i] > 0, fmt.Sprintf("It is a cut vertex: its loss would strand %s.",
		view.Count(m.cutOff[i], "node")))
}

// placeOf says so if a node's position is made up.
func placeOf(n topology.Node) string {
	return view.When(!n.Placed, "It has no position. This place is for the drawing only, until you move it.")
}

// queueOf says what an honest node is doing with claims: its queue and its slot.
func queueOf(m *model, i int32) string {
	if _, captured := m.attackOf(i); captured || m.playback == nil {
		return ""
	}
	node := m.playback.sim.Node(i)
	const roleKnown, lastRound = 4, 6
	switch {
	case node.SlotEnd != election.Never:
		return sentences(claimsOf(m, node.Queue),
			fmt.Sprintf("Its slot is open until tick %s; then it sends the best.", view.Figure(node.SlotEnd)))
	case node.Round >= roleKnown && node.Figures.Role == election.Bridge:
		return fmt.Sprintf("A bridge has no queue and no slot. It has passed on %s.",
			view.Count(m.playback.sim.Load(i), "claim"))
	case node.Round < lastRound:
		return fmt.Sprintf("It has sent round %d of %d, and has no slot open.", node.Round, lastRound)
	default:
		return sentences(claimsOf(m, node.Queue), "It has no slot open, but would take a better claim.")
	}
}

func claimsOf(m *model, queue []sim.Claim) string {
	const most = 4
	if len(queue) == 0 {
		return "Its queue is empty."
	}
	var claims []string
	for _, claim := range queue[:min(len(queue), most)] {
		claims = append(claims, fmt.Sprintf("%s (%s)", m.name(claim.Candidate), netcmd.Score(claim.Score)))
	}
	if len(queue) > most {
		claims = append(claims, fmt.Sprintf("%s more", view.Figure(len(queue)-most)))
	}
	return fmt.Sprintf("Its queue holds %s.", strings.Join(claims, ", "))
}

// summaryOf describes a node in one line.
func summaryOf(m *model, i int32) string {
	p, name := m.profiles[i], m.name(i)
	if m.killed(i) || m.stale {
		return fmt.Sprintf("%s: %s", name, allegianceOf(m, i))
	}
	return fmt.Sprintf("%s: %s, %s, score %s, rank %s. %s", name,
		p.Role.String(), view.Count(p.Degree, "link"), netcmd.Score(p.Score), view.Figure(p.Rank), allegianceOf(m, i))
}
