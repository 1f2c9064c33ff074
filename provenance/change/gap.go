package change

import (
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// window is the most lines of each text given to go-diff at once. Its time is
// quadratic at worst, and its own remedy, a time-out, would let the digit
// depend on the machine.
const window = 256

// diff notes the hunks of a gap that has no anchors.
func (e *differ) diff(a, b []uint64) {
	if onlyReplaced(a, b) {
		e.replace = true
		e.listReplaced(a, b)
		return
	}
	for len(a) > 0 && len(b) > 0 && !e.done() {
		steps := script(a[:min(len(a), window)], b[:min(len(b), window)])
		if len(a) > window || len(b) > window {
			steps = settled(steps)
		}
		for _, s := range steps {
			e.note(a[:s.removed], b[:s.added])
			a, b = a[s.removed+s.kept:], b[s.added+s.kept:]
		}
		a, b = trim(a, b)
	}
	e.note(a, b)
}

// onlyReplaced reports whether no diff is shorter than replacing lines where
// they stand. Among repeated lines go-diff may pick another of the same length.
func onlyReplaced(a, b []uint64) bool {
	surplus := make(map[uint64]int)
	for _, line := range a {
		surplus[line]++
	}
	shared := 0
	for _, line := range b {
		if surplus[line] > 0 {
			surplus[line]--
			shared++
		}
	}
	if len(a) == len(b) {
		for i := range a {
			if a[i] == b[i] {
				shared--
			}
		}
	}
	return shared == 0
}

// A step is one hunk and the run of kept lines after it.
type step struct{ removed, added, kept int }

// script returns a shortest way from a to b.
func script(a, b []uint64) []step {
	// go-diff compares runes. A window has too few distinct lines to reach the surrogates.
	letters := make(map[uint64]rune)
	spell := func(lines []uint64) []rune {
		text := make([]rune, len(lines))
		for i, line := range lines {
			if letters[line] == 0 {
				letters[line] = rune(len(letters) + 1)
			}
			text[i] = letters[line]
		}
		return text
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0

	steps := []step{{}}
	for _, d := range differ.DiffMainRunes(spell(a), spell(b), false) {
		if d.Type != diffmatchpatch.DiffEqual && steps[len(steps)-1].kept > 0 {
			steps = append(steps, step{})
		}
		last, lines := &steps[len(steps)-1], utf8.RuneCountInString(d.Text)
		switch d.Type {
		case diffmatchpatch.DiffDelete:
			last.removed += lines
		case diffmatchpatch.DiffInsert:
			last.added += lines
		case diffmatchpatch.DiffEqual:
			last.kept += lines
		}
	}
	return steps
}

// settled drops the last steps of a window, which may be artefacts of where it
// was cut. It stops after the longest kept run that ends in the second half,
// so that every window gains ground.
func settled(steps []step) []step {
	count, longest, reached := len(steps), 0, 0
	for i, s := range steps {
		reached += max(s.removed, s.added) + s.kept
		if reached >= window/2 && s.kept > longest {
			count, longest = i+1, s.kept
		}
	}
	return steps[:count]
}
