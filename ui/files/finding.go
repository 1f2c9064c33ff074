package files

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// A state is the word that the tree shows for a file: one of those below, or
// the kind of its problem.
type state string

const (
	unrecorded   state = "not recorded"
	unchecked    state = "not checked" // it has a version, and has not been looked at since it was opened
	recorded     state = "recorded"
	unchanged    state = "unchanged"
	intact       state = "intact"
	intactLately state = "intact lately" // within the time that was given, and perhaps not read now
	consistent   state = "consistent"    // the most that the paper's DNA can show
	proved       state = "proved"        // by a sidecar
	agrees       state = "agrees"        // with a partner's list or bag
	movedAway    state = "moved away"
)

func (s state) isProblem() bool {
	return !s.isPass() && !slices.Contains([]state{"", unrecorded, unchecked, recorded, unchanged}, s)
}

// verdict is none for a state that no check has led to.
func (s state) verdict() view.Verdict {
	switch {
	case s.isProblem():
		return dnacmd.VerdictOf(provenance.ProblemKind(s))
	case s == consistent || s == intactLately:
		return view.Open
	case s.isPass():
		return view.Good
	}
	return view.None
}

// isPass reports whether a check has found nothing wrong.
func (s state) isPass() bool {
	return slices.Contains([]state{intact, intactLately, consistent, proved, agrees}, s)
}

// isHeld reports whether the ledger refuses to sign the file until it is accepted.
func (s state) isHeld() bool { return s == state(provenance.Corrupt) || s == state(provenance.Suspect) }

// A mark is what is known of one path.
type mark struct {
	state  state
	detail string
	byList bool   // a partner's list was checked, which says nothing of the chain
	folder bool   // it is one, though nothing beneath it shows that
	reason string // why a corrupt or suspect file is held
	other  string // the other name of a moved file, or the sidecar of a conflict
}

// A finding is what one command learned of the files in its scope.
type finding struct {
	scope   dnacmd.Scope
	marks   map[string]mark
	rest    state           // of the recorded files that have no mark
	partial bool            // it says nothing of a path that has no mark
	blocked map[string]bool // paths that could not be read, so nothing is known beneath them

	// passed are the paths that all have the mark passedAs. They may be very many, so the
	// set is made when it is first needed, which is in the background. It may be nil.
	passed   func() map[string]bool
	passedAs mark
}

// withPassed gives one mark to those of so many paths that pathOf does not leave empty.
func (f finding) withPassed(as mark, count int, pathOf func(i int) string) finding {
	f.passedAs, f.passed = as, sync.OnceValue(func() map[string]bool {
		set := make(map[string]bool, count)
		for i := range count {
			set[pathOf(i)] = true
		}
		delete(set, "")
		return set
	})
	return f
}

// ownMark returns the mark that the finding has for this very path.
func (f finding) ownMark(path string) (m mark, ok bool) {
	if f.passed != nil && f.passed()[path] {
		return f.passedAs, true
	}
	m, ok = f.marks[path]
	return m, ok
}

// paths returns all that have a mark of their own.
func (f finding) paths() []string {
	paths := slices.Collect(maps.Keys(f.marks))
	if f.passed != nil {
		paths = slices.AppendSeq(paths, maps.Keys(f.passed()))
	}
	return paths
}

func newFinding(scope dnacmd.Scope, rest state, problems []dnacmd.Problem) finding {
	f := finding{scope: scope, rest: rest, marks: make(map[string]mark, len(problems)), blocked: map[string]bool{}}
	for _, p := range problems {
		f.marks[p.Path()] = mark{state: state(p.Kind), detail: p.Detail, reason: p.Reason, other: p.From.Path()}
		if p.From.Path() != "" { // what was found in a renamed folder stands under its new name
			f.blocked[p.From.Path()] = true
		}
		switch p.Kind {
		case provenance.Unreadable, provenance.Unmounted:
			f.blocked[p.Path()] = true
		case provenance.Moved:
			// A move is one problem, at the new name. The old name must not look intact.
			if _, swapped := f.marks[p.From.Path()]; !swapped {
				f.marks[p.From.Path()] = mark{
					state: movedAway, detail: "its content is now at " + p.Path(), other: p.Path(),
				}
			}
		}
	}
	return f
}

func findingOfRecord(r *dnacmd.Recorded) finding {
	f := newFinding(r.Scope, unchanged, slices.Concat(r.Problems, r.Left))
	return f.withPassed(mark{state: recorded}, len(r.Files), func(i int) string {
		return view.When(r.Files[i].Event != provenance.Removed, r.Files[i].Path())
	})
}

func findingOfVerify(v *dnacmd.Verified) finding {
	switch {
	case v.Basis == dnacmd.BySidecar:
		return findingOfEvidence(v, proved)
	case v.Basis == dnacmd.ByList, v.Basis == dnacmd.BySignedBag:
		return findingOfList(v)
	case v.Recent > 0: // the result does not say which files were read
		return newFinding(v.Scope, intactLately, v.Problems)
	case v.Intact == 0: // as when the ledger itself is not to be believed
		return newFinding(v.Scope, unchecked, v.Problems)
	}
	return newFinding(v.Scope, intact, v.Problems)
}

// findingOfEvidence is for a check against sidecars or a list, which says
// nothing of the versions here, and covers just the files that those name.
func findingOfEvidence(v *dnacmd.Verified, passed state) finding {
	f := newFinding(v.Scope, unchecked, v.Problems)
	f.partial = true
	if v.Consistent > 0 {
		passed = consistent
	}
	return f.withPassed(mark{state: passed}, len(v.Passed), func(i int) string {
		_, faulty := f.marks[v.Passed[i]]
		return view.When(!faulty, v.Passed[i])
	})
}

func findingOfList(v *dnacmd.Verified) finding {
	f := findingOfEvidence(v, agrees)
	f.passedAs.byList = true
	for path, m := range f.marks {
		m.byList = true
		f.marks[path] = m
	}
	return f
}

// findingOfBag covers only what was signed or has a problem, since the folder may hold more than the bag.
func findingOfBag(i *dnacmd.Imported) finding {
	f := newFinding(i.Scope, unchecked, i.Problems)
	f.partial = true
	for path, m := range f.marks {
		m.byList = true // the file that is here is not the partner's, so there is nothing to accept
		f.marks[path] = m
	}
	return f.withPassed(mark{state: proved}, len(i.Recorded), func(n int) string { return i.Recorded[n].Path() })
}

// findingOfExport has the files that kept a bag from being written.
func findingOfExport(e *dnacmd.Exported) finding {
	if e.Bagged == nil || e.OK {
		return finding{}
	}
	return newFinding(e.Scope, unchecked, e.Problems)
}

func findingOfImport(i *dnacmd.Imported, sidecar string) finding {
	if i.OK {
		return finding{scope: i.Scope, rest: proved}
	}
	f := newFinding(i.Scope, unchecked, i.Problems)
	for path, m := range f.marks {
		m.other = sidecar
		f.marks[path] = m
	}
	return f
}

// findingOfAudit keeps what the audit found in reading every byte.
func findingOfAudit(a *dnacmd.Audited) finding {
	if a.Hash == "" { // the ledger is broken, so nothing was read
		return finding{}
	}
	var failed []dnacmd.Problem
	for _, p := range a.Problems {
		if p.Part == provenance.Integrity || p.Kind == provenance.Forged {
			failed = append(failed, p.Problem)
		}
	}
	return newFinding(dnacmd.Scope{a.Path()}, intact, failed)
}

func (f finding) markOf(path string, v *provenance.Version) mark {
	if m, ok := f.ownMark(path); ok && (m.state != unrecorded || v == nil) {
		return m
	}
	switch {
	case v == nil, v.Kind == provenance.Folder:
		return mark{}
	case f.isBlocked(path):
		return mark{state: unchecked}
	case (f.rest == intact || f.rest == intactLately) && v.Scheme() == provenance.Paper:
		return mark{state: consistent}
	}
	return mark{state: f.rest}
}

func (f finding) hasProblem() bool {
	for _, m := range f.marks {
		if m.state.isProblem() {
			return true
		}
	}
	return false
}

func (f finding) isBlocked(path string) bool {
	for above := filepath.Dir(path); len(f.blocked) > 0 && above != path; above = filepath.Dir(path) {
		if path = above; f.blocked[path] {
			return true
		}
	}
	return false
}

// findings are those since the files were opened, oldest first. A later one overrules an
// earlier one within its scope, so accepting one file hides no other's problem.
type findings []finding

// with returns a new list, since the old one may be in use in the background.
func (fs findings) with(latest finding) findings {
	overruled := func(f finding) bool {
		return !slices.ContainsFunc(f.scope, func(path string) bool { return !latest.scope.Covers(path) })
	}
	return append(slices.DeleteFunc(slices.Clone(fs), overruled), latest)
}

func (fs findings) markOf(path string, v *provenance.Version) mark {
	for _, f := range slices.Backward(fs) {
		if _, marked := f.ownMark(path); f.scope.Covers(path) && (marked || !f.partial) {
			return f.markOf(path, v)
		}
	}
	return finding{rest: unchecked}.markOf(path, v)
}

// belied returns the part of some damage that the findings call intact. Another program has found that since.
func (fs findings) belied(damage finding) finding {
	damage.marks = maps.Clone(damage.marks)
	maps.DeleteFunc(damage.marks, func(path string, _ mark) bool {
		s := fs.markOf(path, &provenance.Version{Kind: provenance.File}).state
		return s != intact && s != intactLately
	})
	return damage
}
