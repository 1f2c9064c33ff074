package provenance

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/text/unicode/norm"
)

// absent reports whether err says that nothing is at a path.
func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// locate returns the node of a path that the user gave, and the path on disk.
func (l *Ledger) locate(h *history, path string) (*node, string, error) {
	resolved, err := l.config.Files.Resolve(path)
	if err != nil {
		return nil, "", err
	}
	// Resolve follows a link to a folder, but one that was recorded is an object itself.
	if dir, name := filepath.Split(path); name != "" && name != "." && name != ".." {
		if dir, err := l.config.Files.Resolve(cmp.Or(dir, ".")); err == nil {
			if n, onDisk := l.match(h, filepath.Join(dir, name)); n.last() != nil && n.last().Kind == Link {
				return n, onDisk, nil
			}
		}
	}
	n, onDisk := l.match(h, resolved)
	return n, onDisk, nil
}

// match finds a resolved path in the tree, where a name may stand in another
// Unicode normal form. It also returns the spelling under which the path is on
// disk.
func (l *Ledger) match(h *history, path string) (*node, string) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == path {
		return h.node(path), path
	}
	parent, dir := l.match(h, dir)
	exact, path := parent.child(name), filepath.Join(dir, name)
	for _, spelling := range []string{norm.NFC.String(name), norm.NFD.String(name)} {
		twin := parent.child(spelling)
		if twin == exact || twin.tracked() == exact.tracked() {
			continue
		}
		recorded, twinPath := exact, filepath.Join(dir, spelling)
		if twin.tracked() {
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
func matchListing(folder *node, listing []fs.DirEntry) (nodes, gone []*node) {
	listed := make(map[string]bool, len(listing))
	for _, entry := range listing {
		listed[entry.Name()] = true
	}
	unlisted := map[string][]*node{}
	for name, child := range folder.children {
		if !listed[name] && child.tracked() {
			form := norm.NFC.String(name)
			unlisted[form] = append(unlisted[form], child)
		}
	}
	nodes = make([]*node, len(listing))
	for i, entry := range listing {
		nodes[i] = folder.child(entry.Name())
		if len(unlisted) == 0 || nodes[i].tracked() {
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
