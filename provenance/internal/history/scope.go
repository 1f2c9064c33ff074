package history

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// A Scope says which paths a history must know. They are resolved ones. Whatever it says, a history has
// the settings, the holds, and all ancestors of each version that it has. The zero scope asks for no more.
type Scope struct {
	All bool
	// Paths are known with all that shares a folder with them, or with a folder above them.
	Paths []string
	// Trees are known as Paths are, and with all that is beneath them.
	Trees []string
}

// An area is the folders whose children are in a scope, in one Unicode normal form.
type area struct {
	all            bool
	folders, trees map[string]bool
}

func newArea(s Scope) area {
	a := area{all: s.All, folders: map[string]bool{}, trees: map[string]bool{}}
	addAbove := func(path string) {
		// At the top this also gives the ".." that holds a sandbox's own version.
		for dir := path; !a.folders[filepath.Join(dir, "..")]; dir = filepath.Dir(dir) {
			a.folders[filepath.Join(dir, "..")] = true
		}
	}
	for _, path := range s.Paths {
		addAbove(norm.NFC.String(path))
	}
	for _, path := range s.Trees {
		addAbove(norm.NFC.String(path))
		a.trees[norm.NFC.String(path)] = true
	}
	return a
}

// lists reports whether the children of a folder are in the area.
func (a area) lists(folder string) bool {
	return a.all || a.folders[norm.NFC.String(folder)] || a.holdsTree(folder)
}

// holdsTree reports whether all beneath a folder is in the area.
func (a area) holdsTree(folder string) bool {
	for dir := norm.NFC.String(folder); !a.all && !a.trees[dir]; dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return false
		}
	}
	return true
}

func placeOf(v *record.Version) index.Place {
	if v.Name == "." {
		return index.Place{Folder: v.TrackedFolder, Name: ".."}
	}
	return index.Place{Folder: v.TrackedFolder, Name: path.Dir(v.Name)}
}

// A selection picks the leaves that a history needs, by their rows in the index.
type selection struct {
	area
	// moved says where the tracked folders end up, while attachments are still to be replayed.
	moved map[record.ID]*Node

	// The last place that was asked about, which the next row mostly shares.
	place  index.Place
	inArea bool
}

// wants reports whether h needs the leaf at a position, given all that it needed before it.
func (h *History) wants(position int64) bool {
	if h.selection.all {
		return true
	}
	switch row := h.index.Row(position); row.Class {
	case index.Setting, index.Attachment:
		return true
	case index.File, index.Other, index.Removal:
		for _, replaced := range row.Replaces {
			if h.placed(replaced) { // it was renamed out of the area
				return true
			}
		}
		return h.selection.holds(h, row.Place)
	case index.Audit:
		return h.placed(row.Parents[0])
	case index.Hold:
		return h.stands(row.Parents[0])
	default:
		return false
	}
}

func (s *selection) holds(h *History, place index.Place) bool {
	if place != s.place {
		// A place in no tracked folder is wanted, so that replaying its leaf shows what is wrong.
		folder := cmp.Or(s.moved[place.Folder], h.folders[place.Folder])
		s.place, s.inArea = place, folder == nil || s.lists(filepath.Join(folder.Path, filepath.FromSlash(place.Name)))
	}
	return s.inArea
}

// foreseeMoves replays the settings alone, if any of them moves a folder.
func (h *History) foreseeMoves(leaves *signedlog.Reader) error {
	var settings []int64
	moves := false
	for position := range h.index.Len() {
		if class := h.index.Class(position); class == index.Setting || class == index.Attachment {
			settings, moves = append(settings, position), moves || class == index.Attachment
		}
	}
	if !moves {
		return nil
	}
	ahead := newHistory(h.store, Scope{})
	ahead.log, ahead.index, ahead.horizon = h.log, h.index, h.horizon
	for _, position := range settings {
		if _, err := ahead.replay(leaves, position); err != nil {
			return err
		}
	}
	h.selection.moved = ahead.folders
	return nil
}

// Touched reports whether a leaf from a position on could change what is known of a folder. Any scope can tell.
func (h *History) Touched(folder string, from int64) bool {
	tree := selection{area: area{trees: map[string]bool{norm.NFC.String(folder): true}}}
	concerns := func(position int64) bool { return tree.holds(h, h.index.Row(position).Place) }
	for position := from; position < h.index.Len(); position++ {
		switch row := h.index.Row(position); row.Class {
		case index.File, index.Other, index.Removal:
			if concerns(position) || slices.ContainsFunc(row.Replaces, concerns) {
				return true
			}
		case index.Hold, index.Setting, index.Attachment:
			return true
		default:
		}
	}
	return from > h.index.Len()
}
