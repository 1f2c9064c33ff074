package election

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The cards here disagree, name nodes beyond the roster, and may be a hub's.
func TestSurveyCountsOnlyLinksThatBothEndsList(t *testing.T) {
	const roster = 80
	s := NewSurvey(roster) // shared, as nothing may be left over from an earlier use
	rapid.Check(t, func(t *rapid.T) {
		beyond := rapid.Int32Range(0, 1).Draw(t, "beyond")
		size := rapid.SampledFrom([]int32{4, 12, roster}).Draw(t, "size")
		someIDs := rapid.Custom(func(t *rapid.T) []NodeID {
			ids := make([]NodeID, 0, size)
			for id := -beyond; id < size+beyond; id++ {
				ids = append(ids, id)
			}
			if rapid.Bool().Draw(t, "all") {
				return ids
			}
			return rapid.SliceOfDistinct(rapid.SampledFrom(ids), rapid.ID).Draw(t, "some")
		})
		cards, hub := map[NodeID][]NodeID{}, rapid.SampledFrom([]NodeID{0, 1, 300}).Draw(t, "hub")
		for _, id := range someIDs.Draw(t, "neighbours") {
			cards[id] = slices.Sorted(slices.Values(someIDs.Draw(t, "card")))
			for far := range hub {
				cards[id] = append(cards[id], 100+far)
			}
		}
		ids, links, group := slices.Sorted(maps.Keys(cards)), 0, make([]int, len(cards))
		s.Reset()
		for i, a := range ids {
			s.Add(a, cards[a])
			group[i] = i
			for j, b := range ids[:i] {
				if slices.Contains(cards[a], b) && slices.Contains(cards[b], a) {
					links++
					relabel(group[:i+1], group[j], i)
				}
			}
		}
		d, groups := len(ids), len(slices.Compact(slices.Sorted(slices.Values(group))))
		if got, want := int(s.Figures().Clustering), 2*links*million/max(1, d*(d-1)); got != want || s.groups != groups {
			t.Fatalf("clustering %d in %d groups, want %d in %d", got, s.groups, want, groups)
		}
		var degrees int64
		for i, id := range ids {
			if slices.Contains(group[:i], group[i]) || slices.Contains(group[i+1:], group[i]) {
				degrees += int64(len(cards[id]))
			}
		}
		if s.degrees != degrees {
			t.Fatalf("the groups' degrees sum to %d, want %d", s.degrees, degrees)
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
