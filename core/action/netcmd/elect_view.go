package netcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
)

// View implements [action.Result].
func (r *ElectResult) View() view.View {
	v := view.View{
		Verdict:  r.verdict(),
		Sentence: r.sentence(),
		Basis:    append([]string{RulesTitle(r.Rules)}, r.basis()...),
		Notes:    slices.Concat(r.notes(), r.attackNotes()),
		Remedies: r.remedies(),
		Tables:   []view.Table{view.Facts("", r.facts()...)},
		Charts:   r.charts(),
		Stages:   r.drawings("The network after the vote"),
	}
	if len(r.Components) > 1 {
		v.Tables = append(v.Tables, r.componentTable())
	}
	if len(r.Flagged) > 0 {
		v.Tables = append(v.Tables, r.flagTable())
	}
	if r.Placement != nil && len(r.Placement.Protect) > 0 {
		v.Tables = append(v.Tables, r.protectTable())
	}
	v.Tables = append(v.Tables, r.rankingTable())
	return withCleanup(v, r.Graph)
}

// verdict is good if all the living nodes have settled on the one rightful leader, and nothing is left in doubt.
func (r *ElectResult) verdict() view.Verdict {
	switch {
	case len(r.Components) == 0:
		return view.None
	case r.Verdict.Broken() || r.countLeaders() != 1 || r.Components[0].Leader == nil || r.Components[0].Agreement < 1:
		return view.Bad
	case r.doubt() != "":
		return view.Open
	}
	return view.Good
}

// doubt says, as a clause, what keeps an election that is not bad from being good.
func (r *ElectResult) doubt() string {
	switch {
	case len(r.Components) == 0:
		return "there is no node"
	case r.Verdict == election.Swayed:
		return "the vote is swayed"
	case !r.Settled:
		return "the vote has not settled"
	case len(r.Components) > 1:
		return "some nodes have no leader"
	case r.attackerLeads():
		return "the rightful leader is captured"
	case r.attackWasIdle():
		return "an attacker had no chance to attack"
	case !r.Components[0].isExpected():
		return "the officer's map was not whole"
	case r.Placement.CentreSampled:
		return "the centre was found by sampling"
	case r.placing() == offCentre:
		return "the leader is off the centre"
	}
	return ""
}

func (r *ElectResult) countLeaders() (count int) {
	for _, c := range r.Components {
		if c.Leader != nil {
			count++
		}
	}
	return count
}

// basis is all of the result's basis but the rules.
func (r *ElectResult) basis() []string {
	nodes := view.Count(r.Graph.Len(), "node")
	if r.Transport == OverTCP {
		nodes += " over TCP"
	}
	return slices.Concat([]string{nodes}, disturbancesOf(r.Config, r.Graph), conditionsOf(r.Config))
}

func (r *ElectResult) facts() []view.Fact {
	last := view.Fact{Name: "Last change of mind (tick)", Value: view.Int(r.ElapsedMS)}
	if r.Transport == OverTCP {
		last.Name = "Last change of mind (ms)"
	}
	facts := []view.Fact{
		{Name: "Rules", Value: view.Text(r.Rules.String())}, {Name: "Messages", Value: view.Int(r.Messages)}, last,
	}
	if r.Rules == election.Hardened && len(r.Components) > 0 && r.Components[0].Officer != nil {
		officer := view.Text(r.name(*r.Components[0].Officer))
		facts = append(facts, view.Fact{Name: "Officer (won the vote)", Value: officer})
	}
	p := r.Placement
	if p == nil || r.Components[0].Nodes == 1 {
		return facts
	}
	if p.LeaderMeanHops != nil {
		facts = append(facts, view.Fact{Name: "Leader's mean hops", Value: view.Real(*p.LeaderMeanHops, 2)})
	}
	return append(facts,
		view.Fact{Name: sampled("Best placed", p.CentreSampled), Value: view.Text(r.name(p.BestPlaced))},
		view.Fact{Name: "Its mean hops", Value: view.Real(p.BestMeanHops, 2)})
}

func sampled(title string, is bool) string {
	if is {
		return title + " (sampled)"
	}
	return title
}

func (r *ElectResult) sentence() string {
	if len(r.Components) == 0 {
		return "There is no node left to elect."
	}
	sentence := r.leaderSentence() + r.placeSentence()
	if len(r.Attackers) > 0 {
		sentence = r.verdictSentence()
	}
	switch leaders := r.countLeaders(); {
	case leaders > 1:
		sentence += fmt.Sprintf(" The network is in parts, and has %s.", view.Count(leaders, "leader"))
	case len(r.Components) > 1 && r.Components[0].Leader != nil:
		sentence += " The rest have no leader."
	case !r.Settled && !r.Verdict.Broken():
		sentence += " The vote has not settled."
	}
	return sentence
}

// leaderSentence speaks of the largest component.
func (r *ElectResult) leaderSentence() string {
	c, where := r.Components[0], ""
	if len(r.Components) > 1 {
		where = " the largest of " + view.Count(len(r.Components), "component")
	}
	if c.Leader == nil {
		return fmt.Sprintf("Nobody leads%s: %s.", where, c.Reason)
	}
	who := "all " + view.Count(c.Nodes, "node") + " agree"
	switch {
	case c.Agreement < 1:
		who = view.Percent(c.Agreement) + " of " + view.Count(c.Nodes, "node") + " agree"
	case c.Nodes == 1:
		who = "it is alone"
	case len(r.Attackers) > 0:
		who = "the honest nodes all agree"
	}
	took := view.Count(r.ElapsedMS, "tick")
	if r.Transport == OverTCP {
		took = view.Figure(r.ElapsedMS) + " ms"
	}
	return fmt.Sprintf("%s leads%s; %s after %s.", r.name(*c.Leader), where, who, took)
}

func (r *ElectResult) notes() (notes []string) {
	if !r.Settled {
		note := "The election has not settled, and was given up at tick " + view.Figure(r.Ticks)
		if staller := stallerOf(r.Config); staller != nil {
			note += fmt.Sprintf(": %s outbids the vote whenever it is about to end",
				r.name(r.Graph.Node(staller.Node).ID))
		}
		notes = append(notes, note+".")
	}
	if len(r.Components) == 0 {
		return notes
	}
	c := r.Components[0]
	if c.Expected == nil && r.Rules == election.Hardened && r.Config.Tolerate > 0 {
		notes = append(notes, "Add links, or tolerate fewer captured nodes.")
	}
	if c.Leader != nil && c.Officer != nil && *c.Leader != *c.Officer {
		notes = append(notes, fmt.Sprintf("%s won the vote, and handed over to %s.",
			r.name(*c.Officer), r.name(*c.Leader)))
	}
	if c.Expected != nil && !c.isExpected() && len(r.Attackers) > 0 {
		notes = append(notes, fmt.Sprintf("When nobody lies, %s leads.", r.name(*c.Expected)))
	}
	if len(c.Tied) > 0 {
		notes = append(notes, fmt.Sprintf("It tied with %s, and won by lot.", r.someNames(c.Tied)))
	}
	return notes
}

func (r *ElectResult) name(id string) string { return titleOf(r.Graph, id) }

func (r *ElectResult) someNames(ids []string) string {
	const most = 4
	var names []string
	for _, id := range ids[:min(len(ids), most)] {
		names = append(names, r.name(id))
	}
	last := len(names) - 1
	if len(ids) > most {
		names[last] = view.Count(len(ids)-last, "other")
	}
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
