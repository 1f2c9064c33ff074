package record

import (
	"cmp"
	"slices"
)

// A Numbered is a version with its two version numbers.
type Numbered struct {
	*Version
	CVersion, MVersion string
}

// Numbered returns v with its [Version.Numbers].
func (v *Version) Numbered() Numbered {
	cversion, mversion := v.Numbers()
	return Numbered{v, cversion, mversion}
}

// A Chain is a version and all its ancestors. Each list is oldest first.
type Chain struct {
	// Versions follows first parents, across copies and renames: one for each
	// digit of the last one's numbers.
	Versions []Numbered
	// Merged holds the other ancestors, which merges brought in.
	Merged []Numbered
}

// Latest returns the version whose chain this is.
func (c Chain) Latest() Numbered { return c.Versions[len(c.Versions)-1] }

// Chain returns v and its ancestry. The numbers along a line of first parents
// share their bytes, so a long chain takes linear space.
func (v *Version) Chain() Chain {
	var chain Chain
	seen := map[*Version]bool{}
	for tips := []*Version{v}; len(tips) > 0; tips = tips[1:] {
		if seen[tips[0]] {
			continue
		}
		line := &chain.Merged
		if tips[0] == v {
			line = &chain.Versions
		}
		cversion, mversion := tips[0].Numbers()
		for at, steps := tips[0], len(cversion); at != nil && !seen[at]; at, steps = at.FirstParent(), steps-1 {
			seen[at] = true
			*line = append(*line, Numbered{at, cversion[:steps], mversion[:steps]})
			if len(at.Parents) > 1 {
				tips = append(tips, at.Parents[1:]...)
			}
		}
	}
	slices.Reverse(chain.Versions)
	slices.SortFunc(chain.Merged, func(a, b Numbered) int { return cmp.Compare(a.Position, b.Position) })
	return chain
}
