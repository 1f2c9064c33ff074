package files

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A filter chooses the objects that the tree shows. The zero filter shows all.
type filter struct {
	search       string // each of its words must be in the path
	problemsOnly bool
	problem      state // the one kind to show; empty for any
}

// fold lets a search ignore case, and the two ways to write an accent.
func fold(text string) string { return strings.ToLower(norm.NFC.String(text)) }

// matcher returns the test of an object by itself, whatever it holds.
func (f filter) matcher() func(*object) bool {
	words := strings.Fields(fold(f.search))
	return func(o *object) bool {
		if f.problemsOnly && (o.problems == 0 || !o.state.isProblem() || f.problem != "" && o.state != f.problem) {
			return false
		}
		for _, word := range words {
			if !strings.Contains(o.searched, word) {
				return false
			}
		}
		return true
	}
}
