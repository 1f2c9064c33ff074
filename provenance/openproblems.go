package provenance

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/trustbench/trustbench/provenance/internal/history"
)

// openProblems works out a region's from its checks, which it takes newest first.
type openProblems struct {
	history *history.History
	region  region
	belongs func(*history.Node) bool

	later   []coverage
	found   map[*history.Node]Problem
	checked time.Time
}

// A coverage is what a check took in, without what it could not look into.
type coverage struct{ given, unseen map[*history.Node]bool }

func (c coverage) covers(n *history.Node) (covered bool) {
	for ; n != nil; n = n.Parent {
		if c.unseen[n] {
			return false
		}
		covered = covered || c.given[n]
	}
	return covered
}

// take reports whether an earlier check may still matter.
func (o *openProblems) take(c *history.Check) bool {
	if c.Replica != o.region.replica {
		return true
	}
	folder, own := o.history.Folder(c.Folder), coverage{map[*history.Node]bool{}, map[*history.Node]bool{}}
	for _, name := range c.Names {
		own.given[folder.Descend(name)] = true
	}
	for _, f := range c.Problems {
		n := folder.Descend(f.Name)
		if f.Kind == Unreadable || f.Kind == Unmounted {
			own.unseen[n] = true
		}
		_, known := o.found[n]
		if !known && (o.belongs(n) || own.unseen[n] && o.region.node.Within(n)) && o.stillOpen(c, f.Kind, n) {
			detail := "found on " + readableTime(c.Time)
			o.found[n] = Problem{Path: o.region.pathOf(n), Kind: f.Kind, Detail: detail}
		}
	}
	o.later = append(o.later, own)
	if !own.covers(o.region.node) {
		return true
	}
	if o.checked.IsZero() {
		o.checked = c.Time
	}
	return len(own.unseen) > 0
}

// stillOpen reports whether neither a later check nor, in a tracked folder, a later version has settled a problem.
func (o *openProblems) stillOpen(c *history.Check, kind ProblemKind, n *history.Node) bool {
	if kind == Unmounted {
		return len(o.later) == 0
	}
	covered := slices.ContainsFunc(o.later, func(later coverage) bool { return later.covers(n) })
	return !covered && (c.Replica != nil || !n.ChangedSince(c.Position))
}

// takeHolds adds what a recording has held, and drops what one has found to be intact again.
func (o *openProblems) takeHolds() {
	// In a folder whose renaming is not yet recorded, a check has found the file under its new path.
	type finding struct {
		name string
		kind ProblemKind
	}
	renamed := map[finding]bool{}
	for n, p := range o.found {
		if n.Current() == nil {
			renamed[finding{filepath.Base(n.Path), p.Kind}] = true
		}
	}
	for _, hold := range o.history.Holds() {
		n := o.history.Node(hold.Version.Path)
		p, known := o.found[n]
		switch asHeld := p.Kind == kindOfHold(hold.Reason); {
		case n.Current() != hold.Version || !o.belongs(n):
		case !known && renamed[finding{filepath.Base(n.Path), kindOfHold(hold.Reason)}]:
		case hold.Lifted && asHeld:
			delete(o.found, n)
		case !hold.Lifted && (!known || asHeld || p.Kind == Changed):
			held := &entry{spot: spot{node: n, base: hold.Version}, path: n.Path}
			o.found[n] = heldProblem(held, hold.Reason, hold.Version)
		}
	}
}
