package election

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The cards here disagree, name nodes beyond the roster, and may be a hub's.
func TestSurveyCountsOnlyLinksThatBothEndsList(t *testing.T) {
	const roster = 12
	s := newSurvey(roster) // shared, as nothing may be left over from an earlier use
	rapid.Check(t, func(t *rapid.T) {
		someIDs := rapid.SliceOfDistinct(rapid.Int32Range(-1, roster), rapid.ID)
		cards := map[NodeID][]NodeID{}
		for _, id := range someIDs.Draw(t, "neighbours") {
			cards[id] = slices.Sorted(slices.Values(someIDs.Draw(t, "card")))
			for far := range rapid.SampledFrom([]NodeID{0, 300}).Draw(t, "far") {
				cards[id] = append(cards[id], 100+far)
			}
		}
		ids, links, group := slices.Sorted(maps.Keys(cards)), 0, make([]int, len(cards))
		s.reset(len(ids))
		for i, a := range ids {
			s.add(a, cards[a])
			group[i] = i
			for j, b := range ids[:i] {
				if slices.Contains(cards[a], b) && slices.Contains(cards[b], a) {
					links++
					relabel(group[:i+1], group[j], i)
				}
			}
		}
		d, groups := len(ids), len(slices.Compact(slices.Sorted(slices.Values(group))))
		if got, want := int(s.figures().Clustering), 2*links*million/max(1, d*(d-1)); got != want || s.groups != groups {
			t.Fatalf("clustering %d in %d groups, want %d in %d", got, s.groups, want, groups)
		}
	})
}

func relabel(group []int, from, to int) {
	for i := range group {
		if group[i] == from {
			group[i] = to
		}
	}
}
