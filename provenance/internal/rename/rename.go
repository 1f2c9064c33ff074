// Package rename tells which folders were renamed or moved, from the files that are gone and
// those that are new. It reads no disk. Start at [Survey.Plan].
//
// The files that can be recognised decide where a folder went. All that it held then follows by
// name, which is how twins, empty files and damaged ones keep their own chains.
package rename

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A Survey is how the disk differs from the log.
type Survey struct {
	Gone  map[*history.Node]bool // the folders that have a version and are not on disk
	Fresh map[*history.Node]bool // the folders that are on disk and have no version
	Seen  map[*history.Node]bool // all that was looked at
	// Lost are the files that are gone and not empty. Each counts against a folder in which it is not found.
	Lost    []*history.Node
	Matches []Match
}

// A Folder is one renaming.
type Folder struct{ From, To *history.Node }

// A Step takes one object to its new path, as part of a folder's renaming.
type Step struct {
	From, To *history.Node
	Folder   Folder
}

// Last reports whether the step is that of the renamed folder itself.
func (s Step) Last() bool { return s.From == s.Folder.From }

// Plan returns a step for every renamed folder and each object in it. A folder comes after all that it held.
// One that was renamed within a renamed one, or moved out of it, is a renaming of its own.
func (s Survey) Plan() []Step {
	p := planner{s, map[*history.Node]Step{}, map[*history.Node]bool{}}
	winners := s.winners()
	for _, from := range slices.SortedFunc(maps.Keys(winners), byPath) {
		// A folder that is where its parent took it has not moved on.
		if to := winners[from]; !s.Fresh[p.steps[from].To] && !p.taken[to] {
			p.release(from)
			p.claim(from, to, Folder{from, to})
		}
	}
	return slices.SortedFunc(maps.Values(p.steps), func(a, b Step) int { return byPath(b.From, a.From) })
}

func byPath(a, b *history.Node) int { return strings.Compare(a.Path, b.Path) }

// A planner gives no two objects the same new path.
type planner struct {
	Survey
	steps map[*history.Node]Step // by From
	taken map[*history.Node]bool
}

func (p planner) claim(from, to *history.Node, folder Folder) {
	if p.taken[to] {
		return
	}
	if from.Current() != nil && to.Current() == nil {
		p.steps[from], p.taken[to] = Step{from, to, folder}, true
	}
	for _, child := range from.Children {
		if child.Tracked() {
			p.claim(child, p.counterpart(child, to), folder)
		}
	}
}

func (p planner) release(from *history.Node) {
	delete(p.taken, p.steps[from].To)
	delete(p.steps, from)
	for _, child := range from.Children {
		p.release(child)
	}
}

// counterpart returns where a child is in the renamed folder, whose disk may spell it in another Unicode normal form.
func (p planner) counterpart(child, folder *history.Node) *history.Node {
	name := filepath.Base(child.Path)
	if exact := folder.Children[name]; p.Seen[exact] {
		return exact
	}
	for _, spelling := range scan.Spellings(name)[1:] {
		if n := folder.Children[spelling]; p.Seen[n] && child.Parent.Children[spelling] == nil {
			return n
		}
	}
	return folder.Child(name)
}
