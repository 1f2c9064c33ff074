package files

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// An object is a file or folder in the tree.
type object struct {
	path    string
	version *provenance.Version // the latest; nil if there is none
	mark
	searched string // its path within the tree, as a filter compares it

	parent   *object
	children []*object // folders first, then by name
	depth    int
	files    int          // at or beneath it
	problems int          // likewise
	gravest  view.Verdict // of those problems
}

func (o *object) name() string { return baseName(o.path) }

// baseName has a name for ".", which only a lesson's paths resolve to.
func baseName(path string) string {
	if path == "." {
		return "Lesson folder"
	}
	return filepath.Base(path)
}

func (o *object) isFolder() bool {
	if o.version == nil {
		return len(o.children) > 0 || o.parent == nil || o.folder
	}
	return len(o.children) > 0 || o.version.Kind == provenance.Folder
}

func (o *object) isGone() bool { return o.state == state(provenance.Missing) || o.state == movedAway }

// A tree is a folder and what is known beneath it. It is built in the
// background and never changed afterwards.
type tree struct {
	root   *object
	byPath map[string]*object
	// branches holds, under a version's sum, the versions of other objects that were made from it.
	branches map[provenance.Hash][]*provenance.Version
	problems map[state]int // how many objects have each
}

// newTree joins the latest versions with what commands have found.
func newTree(root string, versions []*provenance.Version, found findings) *tree {
	t := &tree{
		root: &object{path: root}, byPath: make(map[string]*object, len(versions)),
		branches: map[provenance.Hash][]*provenance.Version{}, problems: map[state]int{},
	}
	t.byPath[root] = t.root
	for _, v := range versions {
		if files.Within(root, v.Path) {
			t.add(v.Path).version = v
			t.noteBranches(v)
		}
	}
	for _, f := range found {
		for _, path := range f.paths() {
			if t.byPath[path] != nil || !files.Within(root, path) {
				continue
			}
			if s := found.markOf(path, nil).state; s != "" && s != recorded {
				t.add(path)
			}
		}
	}
	t.root.settle(found)
	t.root.walk(func(o *object) bool {
		if o.state.isProblem() {
			t.problems[o.state]++
		}
		return true
	})
	return t
}

// noteBranches follows one object back, and notes where it drew on another.
func (t *tree) noteBranches(latest *provenance.Version) {
	for v := latest; v != nil; {
		child := v
		v = nil
		for _, parent := range child.Parents {
			if parent.Object == latest.Object {
				v = parent
			} else {
				t.branches[parent.Sum] = append(t.branches[parent.Sum], child)
			}
		}
	}
}

// branchesOf returns the versions of other objects that were made from tip's own line.
func (t *tree) branchesOf(tip *provenance.Version) (branches []*provenance.Version) {
	seen := map[*provenance.Version]bool{}
	for _, v := range slices.Backward(tip.Chain().Versions) {
		for _, branch := range t.branches[v.Sum] {
			if branch.Object != tip.Object && !seen[branch] {
				seen[branch] = true
				branches = append(branches, branch)
			}
		}
	}
	return branches
}

// add returns the object at a path within the root, making it and its folders if need be.
func (t *tree) add(path string) *object {
	o := t.byPath[path]
	if o == nil {
		parent := t.add(filepath.Dir(path))
		o = &object{path: path, parent: parent, depth: parent.depth + 1}
		o.searched = fold(filepath.ToSlash(strings.TrimPrefix(path, t.root.path)))
		t.byPath[path], parent.children = o, append(parent.children, o)
	}
	return o
}

// settle marks, counts and sorts o and all beneath it.
func (o *object) settle(found findings) {
	o.mark = found.markOf(o.path, o.version)
	if o.state.isProblem() {
		o.problems, o.gravest = 1, o.state.verdict()
	} else if o.isFolder() {
		o.mark = mark{folder: true}
	}
	if !o.isFolder() && o.state != "" {
		o.files++
	}
	for _, child := range o.children {
		child.settle(found)
		o.files += child.files
		o.problems += child.problems
		o.gravest = max(o.gravest, child.gravest)
	}
	rank := func(o *object) int {
		if o.isFolder() {
			return 0
		}
		return 1
	}
	slices.SortFunc(o.children, func(a, b *object) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.path, b.path))
	})
}

// walk visits o, and then the children of each object for which visit says so.
func (o *object) walk(visit func(*object) (descend bool)) {
	if visit(o) {
		for _, child := range o.children {
			child.walk(visit)
		}
	}
}

// first returns the first object at or beneath o that matches, in the order of the rows, or nil.
func (o *object) first(match func(*object) bool) (found *object) {
	o.walk(func(o *object) bool {
		if found == nil && match(o) {
			found = o
		}
		return found == nil
	})
	return found
}
