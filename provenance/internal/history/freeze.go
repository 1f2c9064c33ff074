package history

import (
	"maps"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// freezeLeaf says whether a folder is frozen, with all beneath it. It overrules earlier leaves on those.
func freezeLeaf(tracked record.ID, name string, frozen bool) canon.Text {
	state := "thawed"
	if frozen {
		state = "frozen"
	}
	return canon.Text(freezeTag).HexLine("folder", tracked[:]).EscapedLine("name", name).Line("state", state)
}

func (h *History) addFreeze(text string) error {
	var tracked record.ID
	r := canon.Reader{Rest: strings.TrimPrefix(text, freezeTag)}
	r.HexLine("folder", tracked[:])
	name, frozen := r.EscapedLine("name"), r.Line("state") == "frozen"
	if string(freezeLeaf(tracked, name, frozen)) != text || h.folders[tracked] == nil {
		return record.ErrMalformed
	}
	folder := h.folders[tracked].Descend(name)
	maps.DeleteFunc(h.freezes, func(n *Node, _ bool) bool { return n.Within(folder) })
	h.freezes[folder] = frozen
	return nil
}

// Frozen reports whether a path is a frozen folder or lies in one. Any scope can tell.
func (h *History) Frozen(n *Node) bool {
	for ; n != nil && len(h.freezes) > 0; n = n.Parent {
		if frozen, stated := h.freezes[n]; stated {
			return frozen
		}
	}
	return false
}

// Freeze signs that a folder which has a version is frozen or thawed throughout, unless it is so already.
func (b *Batch) Freeze(folder *Node, frozen bool) error {
	already := b.history.Frozen(folder) == frozen
	for n, state := range b.history.freezes {
		already = already && (state == frozen || !n.Within(folder))
	}
	if already {
		return nil
	}
	v := folder.Current()
	return b.Append(freezeLeaf(v.TrackedFolder, v.Name, frozen))
}

// moveFreezes takes the freezes along with a folder that is attached elsewhere.
func (h *History) moveFreezes(from, to *Node) {
	for n, frozen := range maps.Clone(h.freezes) {
		if n.Within(from) {
			delete(h.freezes, n)
			h.freezes[to.Descend(n.NameIn(from))] = frozen
		}
	}
}
