package netcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// Attacker is a captured node, and what came of it.
type Attacker struct {
	Node    string        `json:"node"`
	Kind    attack.Kind   `json:"kind"`
	At      election.Tick `json:"at"`
	Leads   bool          `json:"leads"`   // rightfully or not
	Flagged bool          `json:"flagged"` // by at least one honest node

	idle string // why the attack was not made in the last election, if it was not
}

// stallerOf returns an attack that can keep the vote from ending, or nil.
func stallerOf(config sim.Config) *sim.Attack {
	i := slices.IndexFunc(config.Attacks, func(a sim.Attack) bool { return a.Kind == attack.Stall })
	if i < 0 || config.Rules == election.Hardened {
		return nil
	}
	return &config.Attacks[i]
}

// judge sums up the attacks, once the components and flags are filled in.
func (r *ElectResult) judge(outcome election.Outcome) {
	for _, c := range outcome.Components {
		r.Verdict = max(r.Verdict, c.Verdict)
		r.Split = r.Split || c.Verdict.Broken() && c.Agreement < 1
	}
	r.Stolen = r.Verdict == election.Stolen
	r.judged = slices.IndexFunc(outcome.Components, func(c election.Component) bool { return c.Verdict == r.Verdict })
	for _, a := range r.Config.Attacks {
		r.Attackers = append(r.Attackers, Attacker{
			Node: r.Graph.Node(a.Node).ID, Kind: a.Kind, At: a.At, idle: r.whyIdle(a, outcome),
			Leads: slices.ContainsFunc(outcome.Components, func(c election.Component) bool {
				return c.Leader == a.Node
			}),
			Flagged: slices.ContainsFunc(outcome.Flags, func(f election.Flag) bool { return f.Node == a.Node }),
		})
	}
}

// whyIdle says why an attack put the last election to no test. It is empty if it did test it.
func (r *ElectResult) whyIdle(a sim.Attack, outcome election.Outcome) string {
	midRun := a.At > 0 && r.Config.NextDisturbance(a.At-1) == election.Never
	switch {
	case slices.ContainsFunc(r.Config.Kills, func(k sim.Kill) bool { return k.Node == a.Node }):
		return "It was killed, and so took no part in the last election."
	case a.Kind.OnHandOver() && r.Rules != election.Hardened:
		return "These rules have no hand-over for it to attack."
	case a.Kind.AsOfficer() &&
		!slices.ContainsFunc(outcome.Components, func(c election.Component) bool { return c.Officer == a.Node }):
		return "It did not win the vote, and so had no chance to make this attack."
	case midRun && a.Kind.OnRounds():
		return "It was captured after the rounds had begun, and this attack is on the rounds."
	case midRun && a.At >= outcome.LastChange && !a.Kind.Reopens():
		return "It was captured after the nodes had agreed."
	}
	return ""
}

func (r *ElectResult) attackWasIdle() bool {
	return slices.ContainsFunc(r.Attackers, func(a Attacker) bool { return a.idle != "" })
}

func (r *ElectResult) attackerLeads() bool {
	return slices.ContainsFunc(r.Attackers, func(a Attacker) bool { return a.Leads })
}

// verdictSentence speaks of the component that fared worst.
func (r *ElectResult) verdictSentence() string {
	c, vote := r.Components[r.judged], "The vote"
	if len(r.Components) > 1 {
		vote += " in a component of " + view.Count(c.Nodes, "node")
	}
	if r.Verdict == election.Held && r.attackerLeads() {
		return "The vote held, but its rightful leader is the captured node. " + r.leaderSentence()
	}
	if r.Verdict == election.Held && r.attackWasIdle() {
		return "The vote held, but an attacker had no chance to attack. " + r.leaderSentence()
	}
	if r.Verdict == election.Held {
		return "The vote held against this attack. " + r.leaderSentence() + r.placeSentence()
	}
	if c.Leader == nil {
		return fmt.Sprintf("%s was blocked, and nobody leads: %s.", vote, c.Reason)
	}
	leader, backers := r.name(*c.Leader), "every honest node backs"
	if c.Agreement < 1 {
		backers = view.Percent(c.Agreement) + " of the honest nodes back"
	}
	switch r.Verdict {
	case election.Swayed:
		return fmt.Sprintf("%s was swayed, but not stolen: %s %s, which is honest.", vote, backers, leader)
	case election.Split:
		return fmt.Sprintf("%s was split: only %s %s.", vote, backers, leader)
	}
	what, who := "stolen", "is captured"
	if r.Rules == election.Hardened && c.Officer != nil && *c.Officer == *c.Leader {
		who = "is captured, won the vote and kept the lead"
	}
	if c.Agreement < 1 {
		what = "stolen and split"
	}
	if _, exists := r.Graph.Index(*c.Leader); !exists {
		who = "does not exist"
	}
	return fmt.Sprintf("%s was %s: %s %s, which %s.", vote, what, backers, leader, who)
}

// attackNotes say of each attacker who flagged it and why.
func (r *ElectResult) attackNotes() (notes []string) {
	for _, a := range r.Attackers {
		var accusers, grounds []string
		for _, f := range r.Flagged {
			if f.Node != a.Node {
				continue
			}
			if accusers = append(accusers, f.By); !slices.Contains(grounds, f.Why) {
				grounds = append(grounds, f.Why)
			}
		}
		note := fmt.Sprintf("Nobody flagged the attacker %s.", r.name(a.Node))
		if a.Flagged {
			note = fmt.Sprintf("The attacker %s was flagged by %s: %s.",
				r.name(a.Node), r.someNames(accusers), strings.Join(grounds, "; "))
		}
		if a.idle != "" {
			note += " " + a.idle
		}
		expected := func(c Choice) bool { return c.Expected != nil && *c.Expected == a.Node }
		if a.Leads && slices.ContainsFunc(r.Components, expected) {
			note += " It leads, as it would have without lying."
		}
		notes = append(notes, note)
	}
	if len(r.Attackers) > 0 && !r.Verdict.Broken() {
		notes = append(notes, "Not tried: other attacks, and other nodes as the attacker.")
	}
	return notes
}
