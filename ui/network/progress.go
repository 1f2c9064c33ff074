package network

import (
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
)

// progressOf says what is happening in an unfinished election. It is bad news
// from the moment that an attacker who is going to win has a backer.
func progressOf(m *model) (view.Verdict, string) {
	status, verdict := m.playback.Status(), view.None
	if status.Broken && status.Misled > 0 {
		verdict = view.Bad
	}
	if silence, silent := m.playback.Timeline().SilenceAt(m.now()); silent {
		return verdict, silenceOf(m, status, silence)
	}
	if attack := attackNews(m, status); attack != "" {
		return verdict, attack
	}
	return verdict, phaseNews(m, status)
}

func silenceOf(m *model, s stage.Status, silence stage.Silence) string {
	skipped := "Skipping " + view.Count(silence.To-silence.From, "silent tick") + "."
	switch {
	case silence.Settled:
		return "The election is over until the next disturbance. " + skipped
	case s.Officer != election.Nobody && s.Called:
		return fmt.Sprintf("%s waits for the records that it called for. %s", m.name(s.Officer), skipped)
	case s.Officer != election.Nobody:
		return "Some bundles wait for a neighbour that does not answer. " + skipped
	}
	return "No message is on its way, and the nodes wait for a time-out. " + skipped
}

// attackNews says what the attackers are achieving in the vote, if they are at work in it.
func attackNews(m *model, s stage.Status) string {
	attacks := m.playback.Attacks()
	if len(attacks) == 0 || s.Phase > sim.Voting || len(attacks) == 1 && attacks[0].Kind.OnHandOver() {
		return ""
	}
	who, them := view.Count(len(attacks), "attacker")+" are at work", "them"
	if a := attacks[0]; len(attacks) == 1 {
		summary := strings.TrimSuffix(a.Kind.Summary(), ".")
		who, them = m.name(a.Node)+" "+strings.ToLower(summary[:1])+summary[1:], "it"
	}
	switch {
	case s.Refusals > 0 && (!s.Broken || s.Misled == 0):
		return fmt.Sprintf("%s: the checks have refused %s so far.", who, view.Count(s.Refusals, "message"))
	case s.Misled > 0:
		return fmt.Sprintf("%s: %s %s so far.", who, backersOf(s.Misled, s.Honest, "honest node"), them)
	}
	return ""
}

func phaseNews(m *model, s stage.Status) string {
	switch {
	case s.Phase == sim.Meeting:
		return "The nodes greet their neighbours, and tell them whom else they hear."
	case s.Phase == sim.WorkingOutRoles:
		return "Each node works out its role and score from its neighbours' reports."
	case s.Phase == sim.Claiming:
		return "Neighbours endorse each other's figures, and the endorsed claim the lead."
	case s.Front == election.Nobody:
		return "No claim has reached an honest node yet."
	case s.Officer == election.Nobody && s.Backers == s.Honest:
		return fmt.Sprintf("Every node backs %s now. The last slots run down, in case a better claim comes.",
			m.name(s.Front))
	case s.Officer == election.Nobody:
		return fmt.Sprintf("The best claims spread: %s %s, with %s in the running.",
			backersOf(s.Backers, s.Honest, "node"), m.name(s.Front), view.Count(s.Candidates, "candidate"))
	}
	return officerNews(m, s)
}

func officerNews(m *model, s stage.Status) string {
	officer := m.name(s.Officer)
	switch {
	case len(s.Chosen) > 1:
		return fmt.Sprintf("%s has handed over to both %s and %s. A node that hears of both flags it.",
			officer, m.name(s.Chosen[0]), m.name(s.Chosen[1]))
	case len(s.Chosen) == 1 && s.Chosen[0] == s.Officer:
		return fmt.Sprintf("%s has chosen itself from the map, and tells every node.", officer)
	case len(s.Chosen) == 1:
		return fmt.Sprintf("%s hands over to %s, and the news spreads to every node.", officer, m.name(s.Chosen[0]))
	case s.Called:
		return fmt.Sprintf("The map has a hole, so %s calls for the records that it lacks.", officer)
	}
	return fmt.Sprintf("%s won the vote, and is the officer. Bundles of signed records climb the tree to it.", officer)
}

// backersOf is the start of a clause such as "7 of 20 nodes back r1".
func backersOf(backers, all int, noun string) string {
	return view.Figure(backers) + " of " + view.Count(all, noun) + " back" + view.When(backers == 1, "s")
}
