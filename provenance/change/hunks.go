package change

import "bytes"

// A Hunk is one place where two texts differ.
type Hunk struct {
	Kind          Digit // Insert, Delete or Replace
	Before, After Span
}

// A Span is the lines from Start up to End, counted from 0. An empty one is a place between two lines.
type Span struct{ Start, End int }

// Len returns the number of lines.
func (s Span) Len() int { return s.End - s.Start }

// Hunks returns the diff behind the digit of an edit, from the top down. It
// returns false if either content has to be judged whole.
func Hunks(before, after []byte) ([]Hunk, bool) {
	old, now := linesOf(before), linesOf(after)
	if old == nil || now == nil {
		return nil, false
	}
	a, b := old.fingerprints(), now.fingerprints()
	d := differ{listing: true, linesBefore: len(a), linesAfter: len(b)}
	switch {
	case bytes.Equal(before, after):
	case bytes.HasPrefix(after, before):
		kept := bytes.Count(before, []byte("\n"))
		d.list(Insert, a[kept:], b[kept:])
	default:
		d.compare(a, b, 0)
		if last := len(a) - 1; len(d.hunks) == 0 && last >= 0 { // only the last newline has gone
			d.list(Delete, a[last:], b[last:])
		}
	}
	return d.hunks, true
}

// Sum returns the digit of a diff, in which each kind of hunk counts once.
func Sum(hunks []Hunk) Digit {
	var found edits
	for _, h := range hunks {
		found.insert = found.insert || h.Kind == Insert
		found.delete = found.delete || h.Kind == Delete
		found.replace = found.replace || h.Kind == Replace
	}
	return found.digit()
}

// Kinds returns the digits that add up to d. One that is no sum stands for itself.
func (d Digit) Kinds() []Digit {
	switch d {
	case InsertDelete:
		return []Digit{Insert, Delete}
	case InsertReplace:
		return []Digit{Insert, Replace}
	case DeleteReplace:
		return []Digit{Delete, Replace}
	case InsertDeleteReplace:
		return []Digit{Insert, Delete, Replace}
	}
	return []Digit{d}
}

func linesOf(text []byte) Lines {
	var f Fingerprinter
	_, _ = f.Write(text) // it never fails
	return f.Lines()
}

// A differ finds the kinds of hunk between two texts, and lists the hunks too if it is asked to.
// It works on slices of the texts' fingerprints, so a slice's capacity tells how far from the end it begins.
type differ struct {
	edits
	listing                 bool
	linesBefore, linesAfter int
	hunks                   []Hunk
}

func (e *differ) done() bool { return e.complete() && !e.listing }

// note takes one place where some lines were removed and some added.
func (e *differ) note(removed, added []uint64) {
	e.hunk(len(removed), len(added))
	if e.listing {
		var this edits
		this.hunk(len(removed), len(added))
		e.list(this.digit(), removed, added)
	}
}

func (e *differ) list(kind Digit, removed, added []uint64) {
	if len(removed)+len(added) > 0 {
		i, j := e.linesBefore-cap(removed), e.linesAfter-cap(added)
		e.hunks = append(e.hunks, Hunk{kind, Span{i, i + len(removed)}, Span{j, j + len(added)}})
	}
}

// listExtras lists the lines that one text has beyond the other, which is a subsequence of it.
func (e *differ) listExtras(kind Digit, a, b []uint64) {
	for e.listing && len(a)+len(b) > 0 {
		i, j := 0, 0
		for i < len(a) && kind == Delete && (len(b) == 0 || a[i] != b[0]) {
			i++
		}
		for j < len(b) && kind == Insert && (len(a) == 0 || b[j] != a[0]) {
			j++
		}
		e.list(kind, a[:i], b[:j])
		a, b = a[min(i+1, len(a)):], b[min(j+1, len(b)):]
	}
}

// listReplaced lists the lines that were replaced where they stand.
func (e *differ) listReplaced(a, b []uint64) {
	if e.listing && len(a) != len(b) {
		e.list(Replace, a, b)
		return
	}
	for start := 0; e.listing && start < len(a); start++ {
		end := start
		for end < len(a) && a[end] != b[end] {
			end++
		}
		e.list(Replace, a[start:end], b[start:end])
		start = end
	}
}
