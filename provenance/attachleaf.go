package provenance

import (
	"errors"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// errAttachedMeanwhile retires a history that is in use. Taking a move in would
// change the paths of versions that have been handed out.
var errAttachedMeanwhile = errors.New("a folder was attached meanwhile; try again")

// attachLeaf says that all that was tracked under one path is now under another.
func attachLeaf(from, to string) canon.Text {
	return canon.Text(attachTag).EscapedLine("from", from).EscapedLine("to", to)
}

func (h *history) replayAttachment(text string) error {
	if h.logs[0].head != "" { // only a finished replay sets it
		return errAttachedMeanwhile
	}
	r := canon.Reader{Rest: strings.TrimPrefix(text, attachTag)}
	from, to := r.EscapedLine("from"), r.EscapedLine("to")
	source, target := h.node(from), h.node(to)
	if string(attachLeaf(from, to)) != text || source.within(target) || target.within(source) {
		return errMalformed
	}
	h.move(source, target)
	return nil
}

// move hands the past of every path under from to its like under to.
func (h *history) move(from, to *node) {
	for id, folder := range h.folders {
		if folder.within(from) {
			moved := to.descend(folder.nameIn(from))
			h.folders[id], moved.folder = moved, folder.folder
		}
	}
	to.inherit(from)
}

func (n *node) inherit(from *node) {
	for _, t := range from.placements {
		if t.version != nil {
			t.version.Path = n.path
		}
	}
	n.placements = append(n.placements, from.placements...)
	for name, child := range from.children {
		n.child(name).inherit(child)
	}
	from.placements, from.children, from.folder = nil, nil, nil
}

// within reports whether n is folder or lies beneath it.
func (n *node) within(folder *node) bool {
	for n != nil && n != folder {
		n = n.parent
	}
	return n != nil
}
