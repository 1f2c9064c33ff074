package change

// Between returns the digit of the edit from one text to the next. Neither may
// be nil. The answer depends on the two texts alone, and takes time nearly
// linear in their length.
//
// Lines added after a last line that lacked its newline are an insert. Bytes
// added to that very line look like any other edit of it, so a caller that
// knows the old content to be a prefix of the new should say Insert itself.
func Between(before, after Lines) Digit {
	var found differ
	found.compare(before.fingerprints(), after.fingerprints(), 0)
	switch digit := found.digit(); {
	case digit != Unchanged || before.unterminated() == after.unterminated():
		return digit
	case before.unterminated():
		return Insert
	default:
		return Delete
	}
}

// maxDepth bounds how often a gap between anchors is searched for anchors of
// its own. Each level reads a line a few times at most, which keeps the whole linear.
const maxDepth = 6

// compare notes the hunks that turn a into b.
func (e *differ) compare(a, b []uint64, depth int) {
	if e.done() {
		return
	}
	a, b = trim(a, b)
	switch {
	case len(a) == 0 || len(b) == 0 || len(a) == 1 && len(b) == 1:
		e.note(a, b)
	case isSubsequence(a, b):
		e.insert = true
		e.listExtras(Insert, a, b)
	case isSubsequence(b, a):
		e.delete = true
		e.listExtras(Delete, a, b)
	default:
		e.compareMixed(a, b, depth)
	}
}

// compareMixed handles texts that each have something the other lacks.
func (e *differ) compareMixed(a, b []uint64, depth int) {
	var found []anchor
	if depth < maxDepth {
		found = anchors(a, b)
	}
	if len(found) == 0 {
		e.diff(a, b)
		return
	}
	var i, j int
	for _, next := range found {
		e.compare(a[i:next.a], b[j:next.b], depth+1)
		i, j = next.a+1, next.b+1
	}
	e.compare(a[i:], b[j:], depth+1)
}

// trim drops the lines with which both texts begin and end.
func trim(a, b []uint64) ([]uint64, []uint64) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// isSubsequence reports whether inserts alone can turn part into whole.
func isSubsequence(part, whole []uint64) bool {
	for ; len(part) > 0 && len(part) <= len(whole); whole = whole[1:] {
		if part[0] == whole[0] {
			part = part[1:]
		}
	}
	return len(part) == 0
}
