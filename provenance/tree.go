package provenance

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// A node is a path, and what the log says has been there.
type node struct {
	path       string
	parent     *node
	children   map[string]*node
	folder     *ID // set if a tracked folder is here
	placements []placement
}

// A placement says that from a position in the log on, a path held a version. The
// version is nil if the object was renamed away.
type placement struct {
	since   int64
	version *Version
}

// node returns the node of a resolved path, made if need be.
func (h *history) node(path string) *node {
	if parent := filepath.Dir(path); parent != path {
		return h.node(parent).child(filepath.Base(path))
	}
	if h.tops[path] == nil {
		h.tops[path] = &node{path: path}
	}
	return h.tops[path]
}

func (n *node) child(name string) *node {
	child := n.children[name]
	if child == nil {
		if n.children == nil {
			n.children = map[string]*node{}
		}
		child = &node{path: filepath.Join(n.path, name), parent: n}
		n.children[name] = child
	}
	return child
}

// descend follows a version's Name.
func (n *node) descend(name string) *node {
	if name == "." {
		return n
	}
	for element := range strings.SplitSeq(name, "/") {
		n = n.child(element)
	}
	return n
}

// nameIn is the reverse of descend.
func (n *node) nameIn(folder *node) string {
	switch folder {
	case n:
		return "."
	case n.parent:
		return filepath.Base(n.path)
	}
	return n.parent.nameIn(folder) + "/" + filepath.Base(n.path)
}

func (n *node) childNames() []string { return slices.Sorted(maps.Keys(n.children)) }

func (n *node) place(v *Version, since int64) {
	n.placements = append(n.placements, placement{since, v})
}

// current returns the latest version of the object that is here, or nil.
func (n *node) current() *Version { return n.heldBefore(math.MaxInt64) }

// heldBefore returns what was current just before a position in the log.
func (n *node) heldBefore(position int64) *Version {
	for _, t := range slices.Backward(n.placements) {
		if t.since >= position {
			continue
		}
		if t.version == nil || t.version.Event == Removed {
			return nil
		}
		return t.version
	}
	return nil
}

// last returns the last version signed at this path, even if the object has
// since been renamed or removed.
func (n *node) last() *Version {
	for _, t := range slices.Backward(n.placements) {
		if t.version != nil {
			return t.version
		}
	}
	return nil
}

// removal returns the version that ended the object here, if nothing has been here since.
func (n *node) removal() *Version {
	if len(n.placements) > 0 {
		if v := n.placements[len(n.placements)-1].version; v != nil && v.Event == Removed {
			return v
		}
	}
	return nil
}

// removed returns the version before the removal, or nil.
func (n *node) removed() *Version {
	if removal := n.removal(); removal != nil {
		return removal.firstParent()
	}
	return nil
}

func (n *node) isFolder() bool {
	v := n.current()
	return v != nil && v.Kind == Folder
}

// tracked reports whether an object is here or beneath.
func (n *node) tracked() bool { return n.current() != nil || n.tracksChildren() }

func (n *node) tracksChildren() bool {
	for _, child := range n.children {
		if child.tracked() {
			return true
		}
	}
	return false
}

// enclosing returns the folders above n, nearest first, as far as the outermost
// one that has a version.
func (n *node) enclosing() []*node {
	var above []*node
	tracked := 0
	for at := n.parent; at != nil; at = at.parent {
		if above = append(above, at); at.isFolder() {
			tracked = len(above)
		}
	}
	return above[:tracked]
}

// eachCurrent visits the current versions here and beneath, in no fixed order.
func (n *node) eachCurrent(visit func(*Version)) {
	if v := n.current(); v != nil {
		visit(v)
	}
	for _, child := range n.children {
		child.eachCurrent(visit)
	}
}

// countFiles counts the tracked files and links here and beneath.
func (n *node) countFiles() (count int) {
	n.eachCurrent(func(v *Version) {
		if v.Kind != Folder {
			count++
		}
	})
	return count
}
