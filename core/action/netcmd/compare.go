package netcmd

import (
	"context"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
)

// Compare is net compare: one election, on the simulator, under each set of rules.
type Compare struct {
	Source
	Conditions
	Disturbances
}

// CompareResult is how the same election ended under each set of rules.
type CompareResult struct {
	Elections []*ElectResult `json:"elections"` // unchecked, paper and hardened
}

// Title implements [action.Action].
func (c *Compare) Title() string { return "Three sets of rules in " + c.name() }

// Run implements [action.Of].
func (c *Compare) Run(ctx context.Context, env *action.Env) (*CompareResult, error) {
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	r := new(CompareResult)
	for _, rules := range []election.Rules{election.Unchecked, election.Paper, election.Hardened} {
		elect := Elect{
			Source: c.Source, Trials: Trials{rules, c.Conditions}, Disturbances: c.Disturbances, Transport: Simulated,
		}
		result, err := elect.elect(ctx, env, g)
		if err != nil {
			return nil, err
		}
		r.Elections = append(r.Elections, result)
	}
	return r, nil
}

// View implements [action.Result]. Its verdict is that of the election that fared worst.
func (r *CompareResult) View() view.View {
	first := r.Elections[0]
	v := view.View{Sentence: r.sentence(), Basis: first.basis(), Tables: []view.Table{r.table()}}
	for _, e := range r.Elections {
		v.Verdict = max(v.Verdict, e.verdict())
		v.Notes = append(v.Notes, RulesTitle(e.Rules)+": "+e.sentence())
		v.Stages = append(v.Stages, e.drawings(RulesTitle(e.Rules))...)
	}
	return withCleanup(v, first.Graph)
}

func (r *CompareResult) sentence() string {
	a, b, c := briefly(r.Elections[0]), briefly(r.Elections[1]), briefly(r.Elections[2])
	opening, first := "With no attacker, ", a+" leads"
	if len(r.Elections[0].Attackers) > 0 {
		opening, first = "Against this attack, the vote is ", a
	}
	sentence := fmt.Sprintf("%s%s when unchecked, %s under the paper's rules, and %s when hardened.", opening, first, b, c)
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
	columns := []view.Column{
		view.Words("Rules"), view.Words("Leader"), view.Words("Vote"), view.Figures("Agreement"),
		view.Figures("Ticks"), view.Figures("Messages"), view.Figures("Flags"),
	}
	return view.NewTable("The three elections", columns, r.Elections, func(e *ElectResult) []view.Cell {
		agreement := view.Missing()
		if len(e.Components) > 0 {
			agreement = view.Share(e.Components[0].Agreement)
		}
		return []view.Cell{
			view.Text(e.Rules.String()), view.Text(chiefLeader(e)), view.Text(e.Verdict.String()), agreement,
			view.Int(e.Ticks), view.Int(e.Messages), view.Int(len(e.Flagged)),
		}
	})
}
