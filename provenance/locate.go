package provenance

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// locate returns the node of a path that the user gave, and the path on disk.
func (l *Ledger) locate(h *history.History, path string) (*history.Node, string, error) {
	resolved, err := l.config.Files.Resolve(path)
	if err != nil {
		return nil, "", err
	}
	// Resolve follows a link to a folder, but one that was recorded is an object itself.
	if unfollowed, ok := l.resolveFolder(path); ok {
		if n, onDisk := l.match(h, unfollowed); n.Last() != nil && n.Last().Kind == Link {
			return n, onDisk, nil
		}
	}
	n, onDisk := l.match(h, resolved)
	return n, onDisk, nil
}

// match finds a resolved path in the tree, where a name may stand in another
// Unicode normal form. It also returns the spelling under which the path is on
// disk.
func (l *Ledger) match(h *history.History, path string) (*history.Node, string) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == path {
		return h.Node(path), path
	}
	parent, dir := l.match(h, dir)
	exact, path := parent.Child(name), filepath.Join(dir, name)
	for _, spelling := range scan.Spellings(name)[1:] {
		twin := parent.Child(spelling)
		if twin.Tracked() == exact.Tracked() {
			continue
		}
		recorded, twinPath := exact, filepath.Join(dir, spelling)
		if twin.Tracked() {
			recorded = twin
		}
		given, noGiven := l.config.Files.Lstat(path)
		other, noOther := l.config.Files.Lstat(twinPath)
		if noGiven != nil && noOther == nil {
			return recorded, twinPath
		}
		if noOther != nil || os.SameFile(given, other) {
			return recorded, path
		}
	}
	return exact, path
}

// matchListing returns the node of each entry of a folder, and the tracked
// children that no entry stands for. Names that differ only in normal form
// match, unless both are listed.
func matchListing(folder *history.Node, listing []fs.DirEntry) (nodes, gone []*history.Node) {
	listed := make(map[string]bool, len(listing))
	for _, entry := range listing {
		listed[entry.Name()] = true
	}
	unlisted := map[string][]*history.Node{}
	for name, child := range folder.Children {
		if !listed[name] && child.Tracked() {
			form := norm.NFC.String(name)
			unlisted[form] = append(unlisted[form], child)
		}
	}
	nodes = make([]*history.Node, len(listing))
	for i, entry := range listing {
		nodes[i] = folder.Child(entry.Name())
		if len(unlisted) == 0 || nodes[i].Tracked() {
			continue
		}
		if form := norm.NFC.String(entry.Name()); len(unlisted[form]) == 1 {
			nodes[i] = unlisted[form][0]
			delete(unlisted, form)
		}
	}
	for _, children := range unlisted {
		gone = append(gone, children...)
	}
	return nodes, gone
}

// at is the scope of the objects at paths that the user gave.
func (l *Ledger) at(paths ...string) history.Scope { return history.Scope{Paths: l.resolveAll(paths)} }

// beneath is the scope of all that is at or under paths that the user gave.
func (l *Ledger) beneath(paths ...string) history.Scope {
	return history.Scope{Trees: l.resolveAll(paths)}
}

// resolveAll returns what locate may take the paths for. It leaves the errors to that.
func (l *Ledger) resolveAll(paths []string) (all []string) {
	for _, path := range paths {
		if resolved, err := l.config.Files.Resolve(path); err == nil {
			all = append(all, resolved)
		}
		if unfollowed, ok := l.resolveFolder(path); ok {
			all = append(all, unfollowed)
		}
	}
	return all
}

// resolveFolder resolves all of a path but its last name.
func (l *Ledger) resolveFolder(path string) (string, bool) {
	dir, name := filepath.Split(path)
	if name == "" || name == "." || name == ".." {
		return "", false
	}
	dir, err := l.config.Files.Resolve(cmp.Or(dir, "."))
	return filepath.Join(dir, name), err == nil
}

func withoutLastSeparator(path string) string {
	return strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator))
}

// checkNotRedirected refuses a recorded folder that has become a link, since another folder would pass in its stead.
func (l *Ledger) checkNotRedirected(h *history.History, path string) error {
	unfollowed, ok := l.resolveFolder(withoutLastSeparator(path))
	if !ok || !h.Node(unfollowed).IsFolder() || h.ReplicaAt(unfollowed) != nil {
		return nil
	}
	resolved, err := l.config.Files.Resolve(path)
	if err != nil || resolved == unfollowed {
		return err
	}
	return fmt.Errorf("%s: it was recorded as a folder, and is now a link to %s; restore it, or attach it there",
		path, resolved)
}
