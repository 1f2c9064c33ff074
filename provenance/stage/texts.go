package stage

import (
	"bytes"
	"crypto/md5"
	"crypto/sha256"
	"strings"

	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
)

// Texts holds contents by their hash. A ledger keeps none, so they come from whoever owns the files, as a lesson does.
type Texts map[provenance.Hash][]byte

// Add keeps a content, and returns its hash.
func (t Texts) Add(content []byte) provenance.Hash {
	hash := sha256.Sum256(content)
	t[hash] = content
	return hash
}

// UnderPaper returns a copy of a version and its ancestors with the DNA that the paper's
// scheme would have given them. It returns false if the text of one is not known.
func (t Texts) UnderPaper(v *provenance.Version) (*provenance.Version, bool) {
	copies := map[*provenance.Version]*provenance.Version{}
	var convert func(v *provenance.Version) *provenance.Version
	convert = func(v *provenance.Version) *provenance.Version {
		text, known := t[v.Hash]
		if !known || copies[v] != nil {
			return copies[v]
		}
		twin := *v
		twin.Parents, twin.Paper = nil, &provenance.PaperDNA{MD5: md5.Sum(text)}
		for _, parent := range v.Parents {
			if parent = convert(parent); parent == nil {
				return nil
			}
			twin.Parents = append(twin.Parents, parent)
		}
		twin.Paper.DNA = twin.PaperDNA()
		copies[v] = &twin
		return &twin
	}
	twin := convert(v)
	return twin, twin != nil
}

// A row is a line of each text, side by side. Either may be absent.
type row struct {
	kind          change.Digit // Unchanged outside a hunk
	before, after *string
	folded        bool // it stands for lines that are left out
}

// rowsOf aligns two texts along their hunks. It leaves out more and more until they fit in so many
// rows, but never the first hunk of a kind.
func rowsOf(before, after []byte, hunks []change.Hunk, room int) (rows []row) {
	a, b := splitLines(before), splitLines(after)
	for _, limit := range []limits{{room, room, false}, {1, 3, false}, {0, 2, false}, {0, 1, true}} {
		if rows = limit.rows(a, b, hunks); len(rows) <= room {
			break
		}
	}
	return rows
}

func splitLines(text []byte) (lines []string) {
	const longest = 200 // bytes, which is more than a pane shows
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line[:min(len(line), longest)], "\r\n")
		lines = append(lines, strings.ToValidUTF8(string(line), "\uFFFD"))
	}
	return lines
}

// limits say how much of a diff is shown.
type limits struct {
	context, hunk int // lines at each end of an unchanged run, and at the top of a hunk
	firstOfKind   bool
}

func (l limits) rows(a, b []string, hunks []change.Hunk) (rows []row) {
	add := func(r row, shown bool) {
		switch {
		case shown:
			rows = append(rows, r)
		case len(rows) == 0 || !rows[len(rows)-1].folded:
			rows = append(rows, row{kind: change.Unchanged, folded: true})
		}
	}
	keep := func(lines []string) {
		for i := range lines {
			add(row{kind: change.Unchanged, before: &lines[i], after: &lines[i]}, min(i, len(lines)-1-i) < l.context)
		}
	}
	at, seen := 0, map[change.Digit]bool{}
	for _, h := range hunks {
		keep(a[at:h.Before.Start])
		for i := range max(h.Before.Len(), h.After.Len()) {
			r := row{kind: h.Kind}
			if i < h.Before.Len() {
				r.before = &a[h.Before.Start+i]
			}
			if i < h.After.Len() {
				r.after = &b[h.After.Start+i]
			}
			add(r, i < l.hunk && (!l.firstOfKind || !seen[h.Kind]))
		}
		at, seen[h.Kind] = h.Before.End, true
	}
	keep(a[at:])
	return rows
}
