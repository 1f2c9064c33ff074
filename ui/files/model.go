package files

import (
	"maps"
	"slices"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/provenance"
)

// A tree of up to this many files starts with all its folders open.
const smallTree = 40

// model is the state of the tab, without its widgets.
type model struct {
	scope    dnacmd.Scope // what Record and Verify act on
	paper    bool         // new chains get the paper's DNA, and such chains pass
	fresh    bool         // nothing in the scope has been recorded
	findings findings
	preview  finding // keeps a folder's other files in the tree while they are recorded one by one

	tree     *tree
	open     map[string]bool // the folders that were opened or closed on purpose
	filter   filter
	rows     []*object // what the tree shows, top to bottom
	listings int       // how often rows was made, which tells a view that it is out of date
	selected *object   // nil if nothing is
	ticked   []string  // paths, in the order that they were ticked
}

// focus turns to other files, and forgets what was found about the last.
func (m *model) focus(scope dnacmd.Scope) {
	*m = model{
		scope: scope, paper: m.paper, filter: filter{problemsOnly: m.filter.problemsOnly},
		open: map[string]bool{}, listings: m.listings + 1,
	}
}

// root returns the folder at the top of the tree.
func (m *model) root() string {
	if m.tree == nil {
		return m.scope[0]
	}
	return m.tree.root.path
}

// isAwayFrom reports whether the tree would show none of some paths.
func (m *model) isAwayFrom(paths []string) bool {
	return m.tree != nil && len(paths) > 0 && !slices.ContainsFunc(paths, dnacmd.Scope{m.root()}.Covers)
}

func (m *model) isTicked(o *object) bool { return slices.Contains(m.ticked, o.path) }

func (m *model) tick(o *object) {
	if i := slices.Index(m.ticked, o.path); i >= 0 {
		m.ticked = slices.Delete(m.ticked, i, i+1)
	} else {
		m.ticked = append(m.ticked, o.path)
	}
}

func (m *model) tickedObjects() (objects []*object) {
	for _, path := range m.ticked {
		if m.tree != nil && m.tree.byPath[path] != nil {
			objects = append(objects, m.tree.byPath[path])
		}
	}
	return objects
}

// picked returns the ticked objects, or else the selected one.
func (m *model) picked() []*object {
	if objects := m.tickedObjects(); objects != nil || m.selected == nil {
		return objects
	}
	return []*object{m.selected}
}

// toRecord returns the paths that Record signs: the ticked ones, or else all that is open.
func (m *model) toRecord() (paths []string) {
	for _, o := range m.tickedObjects() {
		switch {
		case o == m.tree.root: // which may only be the folder around the files that are open
			paths = append(paths, m.scope...)
		case o.state == movedAway || o.state == state(provenance.Moved): // a rename takes both names
			paths = append(paths, o.path, o.other)
		default:
			paths = append(paths, o.path)
		}
	}
	if paths == nil {
		return m.scope
	}
	return paths
}

// subject returns the path that a form starts with: the selected one, or else what is open.
func (m *model) subject() string {
	if m.selected == nil {
		return m.scope[0]
	}
	return m.selected.path
}

func (m *model) record(paths ...string) *dnacmd.Record {
	record := command.New[dnacmd.Record]()
	record.Paths = slices.Clone(paths)
	if m.paper {
		record.Scheme = provenance.Paper
	}
	return record
}

func (m *model) verify(paths ...string) *dnacmd.Verify {
	verify := command.New[dnacmd.Verify]()
	verify.Paths = slices.Clone(paths)
	if m.paper {
		verify.Scheme = provenance.Paper
	}
	return verify
}

// setTree shows a new tree. The selection goes to the wanted path if there is
// one, else to what most needs attention, and stays put where that is a tie.
func (m *model) setTree(t *tree, wanted string) {
	var kept *object
	if m.selected != nil {
		kept = t.byPath[m.selected.path]
	}
	m.tree, m.selected = t, t.byPath[wanted]
	for _, match := range []func(*object) bool{
		func(o *object) bool { return o.state.isProblem() },
		func(o *object) bool { return o.state == recorded },
		func(o *object) bool { return o == kept },
		func(o *object) bool { return !o.isFolder() && m.scope.Covers(o.path) },
	} {
		switch {
		case m.selected != nil:
		case kept != nil && match(kept):
			m.selected = kept
		default:
			m.selected = t.root.first(match)
		}
	}
	for o := m.selected; o != nil && o.parent != nil; o = o.parent {
		m.open[o.parent.path] = true
	}
	m.listRows()
}

func (m *model) isOpen(o *object) bool {
	if open, chosen := m.open[o.path]; chosen {
		return open
	}
	return o == m.tree.root || m.tree.root.files <= smallTree || m.filter != filter{}
}

func (m *model) toggle(o *object) {
	m.open[o.path] = !m.isOpen(o)
	m.listRows()
}

func (m *model) setFilter(f filter) {
	m.filter = f
	if f != (filter{}) { // no match may hide in a folder that was closed earlier
		maps.DeleteFunc(m.open, func(_ string, open bool) bool { return !open })
	}
	m.listRows()
}

// listRows flattens the open part of the tree, so that a list can show any row
// at once. Fyne's own tree walks every open node at each scroll.
func (m *model) listRows() {
	m.rows = m.rows[:0]
	m.listings++
	if m.tree == nil {
		return
	}
	matches, unfiltered := m.filter.matcher(), m.filter == filter{}
	var list func(o *object)
	list = func(o *object) {
		m.rows = append(m.rows, o)
		beneath, open := len(m.rows), len(o.children) > 0 && m.isOpen(o)
		if open || !unfiltered {
			for _, child := range o.children {
				list(child)
			}
		}
		switch {
		case len(m.rows) == beneath && !matches(o):
			m.rows = m.rows[:beneath-1]
		case !open:
			m.rows = m.rows[:beneath]
		}
	}
	list(m.tree.root)
}
