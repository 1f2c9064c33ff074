package history

import (
	"errors"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// errAttachedMeanwhile retires a history that is in use. Taking a move in would
// change the paths of versions that have been handed out.
var errAttachedMeanwhile = errors.New("a folder was attached meanwhile; try again")

// folderLeaf says where a tracked folder is. Being a leaf of its own, the path
// is signed but stays out of the records that a partner gets to see.
func folderLeaf(id record.ID, path string) canon.Text {
	return canon.Text(folderTag).HexLine("folder", id[:]).EscapedLine("path", path)
}

func (h *History) addFolder(text string) error {
	var id record.ID
	r := canon.Reader{Rest: strings.TrimPrefix(text, folderTag)}
	r.HexLine("folder", id[:])
	path := r.EscapedLine("path")
	if string(folderLeaf(id, path)) != text || h.folders[id] != nil {
		return record.ErrMalformed
	}
	n := h.Node(path)
	h.folders[id], n.Folder = n, &id
	return nil
}

// attachLeaf says that all that was tracked under one path is now under another.
func attachLeaf(from, to string) canon.Text {
	return canon.Text(attachTag).EscapedLine("from", from).EscapedLine("to", to)
}

// Attach signs that a folder has moved.
func (b *Batch) Attach(from, to string) error {
	if err := b.Begin(); err != nil {
		return err
	}
	b.history.horizon = b.history.log.Size() + 1
	return b.append(attachLeaf(from, to))
}

func (h *History) addAttachment(text string, position int64) error {
	if position >= h.horizon {
		return errAttachedMeanwhile
	}
	r := canon.Reader{Rest: strings.TrimPrefix(text, attachTag)}
	from, to := r.EscapedLine("from"), r.EscapedLine("to")
	source, target := h.Node(from), h.Node(to)
	if string(attachLeaf(from, to)) != text || source.Within(target) || target.Within(source) {
		return record.ErrMalformed
	}
	h.MoveReplicas(source, target)
	h.Move(source, target)
	return nil
}

// Move hands the past of every path under from to its like under to. It signs nothing.
func (h *History) Move(from, to *Node) {
	for id, folder := range h.folders {
		if folder.Within(from) {
			moved := to.Descend(folder.NameIn(from))
			h.folders[id], moved.Folder = moved, folder.Folder
		}
	}
	for v := range h.ancestors {
		v.Path = h.folders[v.TrackedFolder].Descend(v.Name).Path
	}
	h.moveFreezes(from, to)
	to.inherit(from)
}

func (n *Node) inherit(from *Node) {
	for _, t := range from.placements {
		if t.version != nil {
			t.version.Path = n.Path
		}
	}
	n.placements = append(n.placements, from.placements...)
	for name, child := range from.Children {
		n.Child(name).inherit(child)
	}
	from.placements, from.Children, from.Folder = nil, nil, nil
}

// Within reports whether n is folder or lies beneath it.
func (n *Node) Within(folder *Node) bool {
	for n != nil && n != folder {
		n = n.Parent
	}
	return n != nil
}
