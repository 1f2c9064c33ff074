package history

import (
	"cmp"
	"maps"
	"path"
	"slices"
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

// HoldsFrozen reports whether a folder, or any beneath it, is frozen.
func (h *History) HoldsFrozen(folder *Node) bool {
	for n, frozen := range h.freezes {
		if frozen && n.Within(folder) {
			return true
		}
	}
	return h.Frozen(folder)
}

// CarryFreezes signs that what was frozen in a folder is so under the name that a version has given it.
func (b *Batch) CarryFreezes(renamed *record.Version) (err error) {
	h, old := b.history, renamed.Previous()
	from := h.Node(old.Path)
	if !h.HoldsFrozen(from) {
		return nil
	}
	states := map[string]bool{}
	for n, frozen := range h.freezes {
		if n.Within(from) {
			states[n.NameIn(from)] = frozen
		}
	}
	delete(states, ".")
	if h.Frozen(from) {
		err = b.Append(freezeLeaf(renamed.TrackedFolder, renamed.Name, true))
	}
	for _, name := range slices.Sorted(maps.Keys(states)) {
		err = cmp.Or(err, b.Append(freezeLeaf(renamed.TrackedFolder, path.Join(renamed.Name, name), states[name])))
	}
	return cmp.Or(err, b.Append(freezeLeaf(old.TrackedFolder, old.Name, h.Frozen(from.Parent))))
}
