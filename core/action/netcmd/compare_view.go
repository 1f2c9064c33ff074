package netcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"
)

// View implements [action.Result]. Its verdict is no better than that of the election that fared worst.
func (r *CompareResult) View() view.View {
	first := r.Elections[0]
	v := view.View{Basis: first.basis(), Tables: []view.Table{r.table()}}
	for i, e := range r.Elections {
		title := r.SideTitle(i)
		v.Verdict = max(v.Verdict, e.verdict())
		v.Notes = append(v.Notes, title+": "+e.sentence())
		v.Stages = append(v.Stages, e.drawings(title)...)
	}
	doubt := view.When(v.Verdict != view.Bad, r.doubt())
	if doubt != "" {
		v.Verdict = view.Open
	}
	if !r.Designs {
		v.Sentence = r.rulesSentence() + doubt
		return withCleanup(v, first.Graph)
	}
	v.Sentence = r.designsSentence() + doubt
	v.Basis = slices.Concat([]string{r.Sides[0].Name + ", then " + r.Sides[1].Name, RulesTitle(first.Rules)},
		disturbancesOf(first.Config, first.Graph), conditionsOf(first.Config))
	for _, side := range r.Sides {
		reading := withCleanup(view.View{}, side.election.Graph)
		for _, note := range reading.Notes {
			v.Notes = append(v.Notes, side.Name+": "+note)
		}
		for _, remedy := range reading.Remedies {
			if !slices.Contains(v.Remedies, remedy) {
				v.Remedies = append(v.Remedies, remedy)
			}
		}
	}
	return v
}

// doubt is a sentence, to follow another, on the last side that keeps the comparison from being good.
func (r *CompareResult) doubt() string {
	for i, e := range slices.Backward(r.Elections) {
		if clause := e.doubt(); clause != "" {
			return " " + r.SideTitle(i) + ": " + clause + "."
		}
	}
	weaker := r.Designs && r.Sides[1].Exposure > r.Sides[0].Exposure
	return view.When(weaker, " The second design depends more on single nodes.")
}

// SideTitle heads one of the elections.
func (r *CompareResult) SideTitle(i int) string {
	if r.Designs {
		return r.Sides[i].Name
	}
	return RulesTitle(r.Elections[i].Rules)
}

// designsSentence says what changes from the first design to the second.
func (r *CompareResult) designsSentence() string {
	a, b := r.Sides[0], r.Sides[1]
	changes := []string{change("Exposure", view.Figure(a.Exposure), view.Figure(b.Exposure))}
	if len(a.election.Attackers) > 0 {
		changes = append(changes, change("the vote", briefly(a.election), briefly(b.election)))
	} else {
		changes = append(changes, change("the leader", chiefLeader(a.election), chiefLeader(b.election)))
	}
	if partsA, partsB := len(a.election.Components), len(b.election.Components); partsA > 1 || partsB > 1 {
		changes = append(changes, change("the number of parts", view.Figure(partsA), view.Figure(partsB)))
	} else if a.MeanHops != nil && b.MeanHops != nil {
		changes = append(changes, change("the mean hop count", a.hops().String(), b.hops().String()))
	}
	last := len(changes) - 1
	return strings.Join(changes[:last], ", ") + ", and " + changes[last] + "."
}

func change(what, from, to string) string {
	if from == to {
		return what + " stays " + from
	}
	return fmt.Sprintf("%s goes from %s to %s", what, from, to)
}

// Figures gives the side's figures in a line.
func (s Side) Figures() string {
	rest := view.Figure(s.Exposure) + " · " + view.Count(s.Messages, "message")
	if s.MeanHops == nil { // no node of the network leads
		return "Exposure " + rest
	}
	return fmt.Sprintf("Mean hops %s · exposure %s", s.hops(), rest)
}

func (s Side) hops() view.Cell {
	if s.MeanHops == nil {
		return view.Missing()
	}
	return view.Real(*s.MeanHops, 2)
}

func (r *CompareResult) rulesSentence() string {
	a, b, c := briefly(r.Elections[0]), briefly(r.Elections[1]), briefly(r.Elections[2])
	opening, first := "With no attacker, ", a+" leads"
	if len(r.Elections[0].Attackers) > 0 {
		opening, first = "Against this attack, the vote is ", a
	}
	sentence := fmt.Sprintf("%s%s when unchecked, %s under the paper's rules, and %s when hardened.",
		opening, first, b, c)
	if a == b && b == c {
		sentence = opening + first + " under all three sets of rules."
	}
	if parts := len(r.Elections[0].Components); parts > 1 {
		sentence += fmt.Sprintf(" The network is in %s, which vote apart.", view.Count(parts, "part"))
	}
	return sentence
}

// briefly says what attackers achieved or, if there were none, who leads.
func briefly(e *ElectResult) string {
	if len(e.Attackers) > 0 {
		return e.Verdict.String()
	}
	return chiefLeader(e)
}

// chiefLeader names the leader of the largest component.
func chiefLeader(e *ElectResult) string {
	if len(e.Components) == 0 || e.Components[0].Leader == nil {
		return "nobody"
	}
	return e.name(*e.Components[0].Leader)
}

func (r *CompareResult) table() view.Table {
	title, side := "The three elections", "Rules"
	if r.Designs {
		title, side = "The two designs", "Design"
	}
	columns := []view.Column{
		view.Words(side), view.Words("Leader"), view.Words("Vote"), view.Figures("Agreement"),
		view.Figures("Mean hops"), view.Figures("Exposure"), view.Figures("Agreed at tick"),
		view.Figures("Messages"), view.Figures("Flags"),
	}
	return view.NewTable(title, columns, r.Sides, func(s Side) []view.Cell {
		e, agreement := s.election, view.Missing()
		if len(e.Components) > 0 {
			agreement = view.Share(e.Components[0].Agreement)
		}
		return []view.Cell{
			view.Text(s.Name), view.Text(chiefLeader(e)), view.Text(e.Verdict.String()), agreement, s.hops(),
			view.Int(s.Exposure), view.Int(s.AgreedAt), view.Int(s.Messages), view.Int(len(e.Flagged)),
		}
	})
}
