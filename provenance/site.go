package provenance

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A Site is a place where tracked files are kept: a tracked folder, or a known copy of one.
type Site struct {
	Path string
	// Name is what the user calls a copy, and CopyOf the folder that it is to equal. A tracked folder has neither.
	Name, CopyOf string
}

// IsCopy reports whether the site is a copy.
func (s Site) IsCopy() bool { return s.CopyOf != "" }

// A site is a Site in a history. Its files are known by the nodes of the tracked folder, in a copy too.
type site struct {
	top     *history.Node
	replica *history.Replica // nil for the tracked folder
}

func copySite(h *history.History, r *history.Replica) site { return site{h.Original(r), r} }

func (s site) public() Site {
	if s.replica == nil {
		return Site{Path: s.top.Path}
	}
	return Site{s.replica.Path, s.replica.Name, s.top.Path}
}

func (s site) root() string { return s.public().Path }

// pathOf returns where a node at or beneath the top is in this site.
func (s site) pathOf(n *history.Node) string {
	if s.replica == nil {
		return n.Path
	}
	return rebase(n.Path, s.top.Path, s.replica.Path)
}

// rebase returns what is to one folder as a path is to another, which holds it.
func rebase(path, from, to string) string {
	if from != "." {
		path = path[len(from):]
	}
	return filepath.Join(to, path)
}

// nodeIn is the reverse of pathOf.
func (l *Ledger) nodeIn(h *history.History, s site, path string) *history.Node {
	if name := rebase(path, s.root(), "."); len(scan.Spellings(name)) == 1 {
		return s.top.Descend(filepath.ToSlash(name))
	}
	n, _ := l.match(h, rebase(path, s.root(), s.top.Path))
	return n
}

// sitesOf returns the tracked folders that lie in no whole one, by path, and then the copies, oldest first.
func sitesOf(h *history.History) (sites []site) {
	for id, n := range h.Folders() {
		if *n.Folder == id && len(n.Enclosing()) == 0 && h.ReplicaAt(n.Path) == nil {
			sites = append(sites, site{top: n})
		}
	}
	slices.SortFunc(sites, func(a, b site) int { return strings.Compare(a.top.Path, b.top.Path) })
	for _, r := range h.Replicas() {
		sites = append(sites, copySite(h, r))
	}
	return sites
}

// usersSites returns those that hold something, without any in the workspace. It needs a history of everything.
func (l *Ledger) usersSites(h *history.History) []site {
	all := sitesOf(h)
	return slices.DeleteFunc(slices.Clone(all), func(s site) bool {
		return len(s.tops(all)) == 0 || files.Within(l.config.Workspace, s.root())
	})
}

// tops returns the nodes that cover all that a site tracks: its top if that was recorded whole,
// and otherwise what was recorded within it, without what is a site of its own.
func (s site) tops(all []site) (nodes []*history.Node) {
	var visit func(n *history.Node)
	visit = func(n *history.Node) {
		switch {
		case n != s.top && slices.ContainsFunc(all, func(other site) bool { return other.root() == n.Path }):
		case n.Current() != nil:
			nodes = append(nodes, n)
		default:
			for _, name := range n.ChildNames() {
				visit(n.Children[name])
			}
		}
	}
	visit(s.top)
	return nodes
}

// innermost returns the index of the deepest site that holds a path, or -1.
func innermost(sites []site, path string) int {
	found := -1
	for i, s := range sites {
		if files.Within(s.root(), path) && (found < 0 || files.Within(sites[found].root(), s.root())) {
			found = i
		}
	}
	return found
}

// loadThroughCopies loads a scope, and for its paths in a copy or above one, their like in the tracked folder.
func loadThroughCopies(scope history.Scope, load func(history.Scope) (*history.History, error),
) (*history.History, error) {
	h, err := load(scope)
	if err != nil || scope.All {
		return h, err
	}
	originals := func(paths []string) (more []string) {
		for _, r := range h.Replicas() {
			for _, path := range paths {
				if files.Within(r.Path, path) {
					more = append(more, rebase(path, r.Path, h.Original(r).Path))
				} else if files.Within(path, r.Path) {
					more = append(more, h.Original(r).Path)
				}
			}
		}
		return more
	}
	paths, trees := originals(scope.Paths), originals(scope.Trees)
	if len(paths)+len(trees) == 0 {
		return h, nil
	}
	return load(history.Scope{Paths: append(paths, scope.Paths...), Trees: append(trees, scope.Trees...)})
}

// locateThroughCopies is locate, which for a path in a copy returns the node in the tracked folder, and the copy.
func (l *Ledger) locateThroughCopies(h *history.History, path string) (*history.Node, *history.Replica, error) {
	// A link in a copy is not followed, wherever it leads.
	if unfollowed, ok := l.resolveFolder(path); ok && h.ReplicaAt(unfollowed) != nil {
		r := h.ReplicaAt(unfollowed)
		return l.nodeIn(h, copySite(h, r), unfollowed), r, nil
	}
	n, _, err := l.locate(h, path)
	if err != nil {
		return nil, nil, err
	}
	r := h.ReplicaAt(n.Path)
	if r != nil {
		n = l.nodeIn(h, copySite(h, r), n.Path)
	}
	return n, r, nil
}

// mounted tells a site from the empty folder that its disk leaves behind: it holds one of its
// recorded files, or is a copy that was made known while it was empty, and is still that folder.
func (l *Ledger) mounted(ctx context.Context, h *history.History, s site) (bool, error) {
	info, err := l.config.Files.Stat(s.root())
	if err != nil || !info.IsDir() {
		return err != nil && !scan.Absent(err), nil // the survey words any other error
	}
	if resolved, _ := l.config.Files.Resolve(s.root()); s.replica == nil && resolved != s.root() {
		return false, nil // a link now leads elsewhere, and the files there would be checked in its stead
	}
	if l.holdsRecordedFile(s, s.top) {
		return true, nil
	}
	whole, err := h.Widen(ctx, []string{s.top.Path})
	if err != nil {
		return false, err
	}
	s.top = whole.Node(s.top.Path)
	if s.top.CountFiles() == 0 || l.holdsRecordedFile(s, s.top) {
		return true, nil
	}
	if s.replica == nil && !s.top.IsFolder() {
		return !l.isEmpty(s.root()), nil // single files were recorded among others
	}
	if s.replica == nil {
		return l.holdsRenamedFolder(ctx, whole, s.top)
	}
	var blank notes.Blank
	err = h.View(func(tx *bolt.Tx) error {
		blank = notes.In(tx).Blank(s.replica.Number)
		return nil
	})
	return blank == notes.Blank{Empty: true, Inode: scan.InodeOf(info).Number}, err
}

func (l *Ledger) holdsRenamedFolder(ctx context.Context, h *history.History, top *history.Node) (bool, error) {
	s, err := l.survey(ctx, h, []string{top.Path})
	if err != nil {
		return false, err
	}
	steps, err := l.planRenames(ctx, h, s, nil)
	return len(steps) > 0, err
}

// holdsRecordedFile also counts a name that a file has had, which a copy that is behind still uses.
func (l *Ledger) holdsRecordedFile(s site, n *history.Node) bool {
	v := n.Current()
	if v == nil && s.replica != nil {
		v = n.Last()
	}
	if v != nil {
		if _, err := l.config.Files.Lstat(s.pathOf(n)); scan.Absent(err) && n != s.top {
			return l.hasOtherSpelling(s.pathOf(n))
		} else if v.Kind != Folder {
			return true
		}
	}
	for _, child := range n.Children {
		if l.holdsRecordedFile(s, child) {
			return true
		}
	}
	return false
}

func (l *Ledger) hasOtherSpelling(path string) bool {
	return slices.ContainsFunc(scan.Spellings(path)[1:], func(other string) bool {
		_, err := l.config.Files.Lstat(other)
		return err == nil
	})
}

func (l *Ledger) isEmpty(folder string) bool {
	dir, err := l.config.Files.OpenFile(folder, scan.OpenFlags, 0)
	if err != nil {
		return false
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(1)
	return len(names) == 0
}

func unmounted(root string) Problem {
	const detail = "it is gone or holds none of its files, as when its disk is not mounted"
	return Problem{Path: root, Kind: Unmounted, Detail: detail}
}
