package plan

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// mostCandidates bounds the rules on which a reserve is tried, as each takes a search of its own.
const mostCandidates = 4

// A Saving is a reserve with which fewer workers meet a goal.
type Saving struct {
	Rule    string `json:"rule"`
	Reserve int    `json:"reserve"` // the workers to keep for it
	Row            // of all workers, with the reserved ones
}

// Reserve looks for one reserve that saves workers on what [Workers] found for the trial, and returns
// nil if it finds none. rules has an entry for each rule, with the workers that it already reserves.
// It tries the four of the highest level that have requests, and that the goal names if it names a class.
func Reserve(ctx context.Context, t trial.Trial, found Result, rules []scheduling.Reserve) (*Saving, error) {
	most := found.Rows[len(found.Rows)-1].Workers
	if found.Workers != nil {
		most = *found.Workers - 1
	}
	if len(rules) == 0 || most < 2 {
		return nil, nil
	}
	t.Load.Whole = true
	chosen, err := candidates(t, found.Goal, rules)
	if err != nil {
		return nil, err
	}
	var best *Saving
	for _, rule := range chosen {
		saving, err := reserveSearch{t, found.Goal, rules, rule}.fewest(ctx, most)
		if err != nil {
			return nil, err
		}
		if saving != nil {
			best, most = saving, saving.Workers-1
		}
	}
	return best, nil
}

// candidates returns the indexes of the rules to try.
func candidates(t trial.Trial, goal Goal, rules []scheduling.Reserve) ([]int, error) {
	source, err := t.Load.Source(t.Seed)
	if err != nil {
		return nil, err
	}
	seen := make([]bool, len(t.Load.Classes))
	for arrival, ok := source.Next(); ok; arrival, ok = source.Next() {
		seen[arrival.Class] = true
	}
	anyClass := !slices.ContainsFunc(goal.targets, func(t Target) bool { return t.class != "" })
	levels := map[string]float64{} // of the classes that a reserve could be for
	for i, class := range t.Load.Classes {
		named := slices.ContainsFunc(goal.targets, func(t Target) bool { return t.class == class.Name })
		if seen[i] && (anyClass || named) {
			levels[class.Name] = t.Settings.Weights.Level(class)
		}
	}
	var chosen []int
	highest := slices.Repeat([]float64{math.Inf(-1)}, len(rules))
	for i, rule := range rules {
		for _, class := range rule.Classes {
			if level, ok := levels[class]; ok {
				highest[i] = max(highest[i], level)
			}
		}
		if !math.IsInf(highest[i], -1) {
			chosen = append(chosen, i)
		}
	}
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(highest[b], highest[a]) })
	return chosen[:min(len(chosen), mostCandidates)], nil
}

// A reserveSearch varies the reserve of one rule, and leaves the others as they are.
type reserveSearch struct {
	trial trial.Trial
	goal  Goal
	rules []scheduling.Reserve
	rule  int
}

// others returns how many workers the other rules reserve.
func (s reserveSearch) others() int {
	return scheduling.Settings{Reserves: s.rules}.Reserved() - s.rules[s.rule].Workers
}

// fewest returns the fewest workers, up to most, with which some reserve meets the goal.
func (s reserveSearch) fewest(ctx context.Context, most int) (*Saving, error) {
	best, err := s.among(ctx, most)
	if best == nil { // as is usual, and fewer would do no better
		return nil, err
	}
	_, err = leastAbove(s.others()+1, most-1, func(workers int) (bool, error) {
		saving, err := s.among(ctx, workers)
		best = cmp.Or(saving, best)
		return saving != nil, err
	})
	return best, err
}

// among returns the reserve with which so many workers meet the goal, or nil. It takes the
// least that the rule's own classes need, since any more is only taken from the others.
func (s reserveSearch) among(ctx context.Context, workers int) (*Saving, error) {
	rule, t := s.rules[s.rule], s.trial
	rows := map[int]Row{}
	reserve, err := least(workers-1-s.others(), func(reserve int) (bool, error) {
		rules := slices.Clone(s.rules)
		rules[s.rule].Workers = reserve
		t.Settings.Workers = workers
		t.Settings.Reserves = slices.DeleteFunc(rules, func(r scheduling.Reserve) bool { return r.Workers == 0 })
		row, err := try(ctx, t, s.goal)
		rows[reserve] = row
		return !slices.ContainsFunc(s.goal.targets, func(t Target) bool {
			figure := row.Figures[t.Name]
			return slices.Contains(rule.Classes, t.class) && (figure == nil || !t.MetBy(figure.Mean))
		}), err
	})
	if reserve == nil || !rows[*reserve].Meets {
		return nil, err
	}
	return &Saving{Rule: rule.Name, Reserve: *reserve, Row: rows[*reserve]}, nil
}
