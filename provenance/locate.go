package provenance

import (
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

// locate returns the node of a path that the user gave, and its resolved form.
func (l *Ledger) locate(h *history, path string) (*node, string, error) {
	resolved, err := l.config.Files.Resolve(path)
	if err != nil {
		return nil, "", err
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
		twin := parent.children[spelling]
		if spelling == name || twin == nil || !twin.tracked() || exact.tracked() {
			continue
		}
		twinPath := filepath.Join(dir, spelling)
		given, givenErr := l.config.Files.Lstat(path)
		other, otherErr := l.config.Files.Lstat(twinPath)
		switch {
		case givenErr != nil:
			return twin, twinPath
		case otherErr != nil || os.SameFile(given, other):
			return twin, path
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
