package change

import (
	"slices"
	"sort"
)

// An anchor is a line taken to be the same in both texts, by its place in each.
type anchor struct{ a, b int }

// anchors matches lines that occur exactly once in each text. A long text made
// of few distinct lines has none, so there it matches runs of lines instead.
func anchors(a, b []uint64) []anchor {
	found := uniquePairs(a, b)
	if len(found) == 0 && min(len(a), len(b)) > window {
		found = uniquePairs(runs(a), runs(b))
		// Equal hashes of two runs do not quite prove that they begin alike.
		found = slices.DeleteFunc(found, func(p anchor) bool { return a[p.a] != b[p.b] })
	}
	return longestInOrder(found)
}

// runs returns, for each line, a rolling hash of the 64 lines that begin there:
// a line's last bit is shifted out of the hash after that many steps.
func runs(lines []uint64) []uint64 {
	hashes := make([]uint64, len(lines))
	var hash uint64
	for i, line := range slices.Backward(lines) {
		hash = hash<<1 + line
		hashes[i] = hash
	}
	return hashes
}

// uniquePairs returns the places of the values found once in each list, in a's order.
func uniquePairs(a, b []uint64) []anchor {
	const absent, repeated = -1, -2
	type places struct{ a, b int32 }
	seen := make(map[uint64]places)
	for i, value := range a {
		if _, again := seen[value]; again {
			i = repeated
		}
		seen[value] = places{int32(i), absent}
	}
	partner := slices.Repeat([]int32{absent}, len(a))
	for j, value := range b {
		if at, shared := seen[value]; shared && at.a != repeated {
			if at.b != absent {
				j = repeated
			}
			seen[value], partner[at.a] = places{at.a, int32(j)}, int32(j)
		}
	}
	var pairs []anchor
	for i, j := range partner {
		if j >= 0 {
			pairs = append(pairs, anchor{i, int(j)})
		}
	}
	return pairs
}

// longestInOrder keeps the most pairs that are in the same order in both texts,
// by patience sorting.
func longestInOrder(pairs []anchor) []anchor {
	var tops []int // tops[n] ends the best chain of n+1 pairs so far
	previous := make([]int, len(pairs))
	for i, pair := range pairs {
		n := sort.Search(len(tops), func(n int) bool { return pairs[tops[n]].b > pair.b })
		if n > 0 {
			previous[i] = tops[n-1]
		}
		if n == len(tops) {
			tops = append(tops, i)
		}
		tops[n] = i
	}
	if len(tops) == 0 {
		return nil
	}
	chain := make([]anchor, len(tops))
	for n, i := len(tops)-1, tops[len(tops)-1]; n >= 0; n, i = n-1, previous[i] {
		chain[n] = pairs[i]
	}
	return chain
}
