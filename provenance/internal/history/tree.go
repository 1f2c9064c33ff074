package history

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// A Node is a path, and what the log says has been there.
type Node struct {
	Path       string
	Parent     *Node
	Children   map[string]*Node
	Folder     *record.ID // set if a tracked folder is here
	placements []placement
}

// A placement says that from a position in the log on, a path held a version. The
// version is nil if the object was renamed away.
type placement struct {
	since   int64
	version *record.Version
}

// Node returns the node of a resolved path, made if need be.
func (h *History) Node(path string) *Node {
	if parent := filepath.Dir(path); parent != path {
		return h.Node(parent).Child(filepath.Base(path))
	}
	if h.tops[path] == nil {
		h.tops[path] = &Node{Path: path}
	}
	return h.tops[path]
}

// Child returns the node of a name in a folder, made if need be.
func (n *Node) Child(name string) *Node {
	child := n.Children[name]
	if child == nil {
		if n.Children == nil {
			n.Children = map[string]*Node{}
		}
		child = &Node{Path: filepath.Join(n.Path, name), Parent: n}
		n.Children[name] = child
	}
	return child
}

// Descend follows a version's Name.
func (n *Node) Descend(name string) *Node {
	if name == "." {
		return n
	}
	for element := range strings.SplitSeq(name, "/") {
		n = n.Child(element)
	}
	return n
}

// NameIn is the reverse of Descend.
func (n *Node) NameIn(folder *Node) string {
	switch folder {
	case n:
		return "."
	case n.Parent:
		return filepath.Base(n.Path)
	}
	return n.Parent.NameIn(folder) + "/" + filepath.Base(n.Path)
}

// ChildNames are sorted, and include names that hold nothing.
func (n *Node) ChildNames() []string { return slices.Sorted(maps.Keys(n.Children)) }

func (n *Node) place(v *record.Version, since int64) {
	n.placements = append(n.placements, placement{since, v})
}

// Current returns the latest version of the object that is here, or nil.
func (n *Node) Current() *record.Version { return n.heldBefore(math.MaxInt64) }

// heldBefore returns what was current just before a position in the log.
func (n *Node) heldBefore(position int64) *record.Version {
	for _, t := range slices.Backward(n.placements) {
		if t.since >= position {
			continue
		}
		if t.version == nil || t.version.Event == record.Removed {
			return nil
		}
		return t.version
	}
	return nil
}

// Last returns the last version signed at this path, even if the object has
// since been renamed or removed.
func (n *Node) Last() *record.Version {
	for _, t := range slices.Backward(n.placements) {
		if t.version != nil {
			return t.version
		}
	}
	return nil
}

// Removal returns the version that ended the object here, if nothing has been here since.
func (n *Node) Removal() *record.Version {
	if len(n.placements) > 0 {
		if v := n.placements[len(n.placements)-1].version; v != nil && v.Event == record.Removed {
			return v
		}
	}
	return nil
}

// Removed returns the version before the removal, or nil.
func (n *Node) Removed() *record.Version {
	if removal := n.Removal(); removal != nil {
		return removal.FirstParent()
	}
	return nil
}

// IsFolder reports whether a folder that was recorded whole is here.
func (n *Node) IsFolder() bool {
	v := n.Current()
	return v != nil && v.Kind == record.Folder
}

// Tracked reports whether an object is here or beneath.
func (n *Node) Tracked() bool { return n.Current() != nil || n.TracksChildren() }

// TracksChildren reports whether an object is beneath.
func (n *Node) TracksChildren() bool {
	for _, child := range n.Children {
		if child.Tracked() {
			return true
		}
	}
	return false
}

// Enclosing returns the folders above n, nearest first, as far as the outermost
// one that has a version.
func (n *Node) Enclosing() []*Node {
	var above []*Node
	tracked := 0
	for at := n.Parent; at != nil; at = at.Parent {
		if above = append(above, at); at.IsFolder() {
			tracked = len(above)
		}
	}
	return above[:tracked]
}

// EachCurrent visits the current versions here and beneath, in no fixed order.
func (n *Node) EachCurrent(visit func(*record.Version)) {
	if v := n.Current(); v != nil {
		visit(v)
	}
	for _, child := range n.Children {
		child.EachCurrent(visit)
	}
}

// CountFiles counts the tracked files and links here and beneath.
func (n *Node) CountFiles() (count int) {
	n.EachCurrent(func(v *record.Version) {
		if v.Kind != record.Folder {
			count++
		}
	})
	return count
}

// Listing returns the name, kind and hash of each child that a folder had just
// before a position in the log.
func (n *Node) Listing(position int64) []change.Field {
	var children []change.Field
	for _, name := range n.ChildNames() {
		if v := n.Children[name].heldBefore(position); v != nil {
			children = append(children, change.Field{Name: name, Value: ChildLine(v.Kind, v.Hash)})
		}
	}
	return children
}

// ChildLine is how a child starts its line in the content of its folder.
func ChildLine(kind record.Kind, hash record.Hash) string { return string(kind) + " " + hash.String() }
