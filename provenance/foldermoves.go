package provenance

import (
	"context"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/rename"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// planRenames finds the folders of a survey that were renamed. It reads only those new
// files that have the name and size of one that is gone, and not its inode.
func (l *Ledger) planRenames(ctx context.Context, h *history.History, s *survey, progress func(Progress),
) ([]rename.Step, error) {
	found := rename.Survey{Gone: map[*history.Node]bool{}, Fresh: map[*history.Node]bool{}, Seen: s.seen}
	for _, at := range slices.Concat(s.deserted, s.gone) {
		if at.base.Kind == Folder {
			found.Gone[at.node] = true
		}
	}
	for i := range s.folders {
		if e := &s.folders[i]; e.base == nil {
			found.Fresh[e.node] = true
		}
	}
	if len(found.Gone) == 0 || len(found.Fresh) == 0 {
		return nil, nil
	}
	var gone, arrived []entry
	for _, at := range s.gone {
		if at.base.Kind == File && found.Gone[at.node.Parent] {
			gone = append(scan.RoomFor(gone, 1), entry{spot: at})
			if at.base.Size > 0 {
				found.Lost = append(found.Lost, at.node)
			}
		}
	}
	for _, e := range s.files {
		switch {
		case e.base == nil && e.kind == File && found.Fresh[e.node.Parent]:
			arrived = append(scan.RoomFor(arrived, 1), e)
		case e.base != nil && e.base.Event == Renamed: // by a record that may have been cut short
			old := h.Node(e.base.Parents[0].Path)
			match := rename.Match{Old: []*history.Node{old}, New: []*history.Node{e.node}, Sure: true}
			found.Matches = append(found.Matches, match)
		}
	}
	if _, err := l.inspect(h, gone); err != nil {
		return nil, err
	}
	m := newMatcher(l, gone)
	if err := l.readAll(ctx, arrived, progress, m.examine, m.take); err != nil {
		return nil, err
	}
	found.Matches = append(found.Matches, m.matches()...)
	return found.Plan(), nil
}

// A mark is what a file keeps when its folder is renamed. The fields that play no part are zero.
type mark struct {
	name           string
	size, modified int64
	inode          scan.Inode
	hash           Hash
}

// The marks of a file, the surest first.
const (
	byInode = iota
	byContent
	byTime
	markKinds
)

func marksOf(path string, c scan.Content) [markKinds]mark {
	name := norm.NFC.String(filepath.Base(path))
	return [markKinds]mark{
		byInode:   {name: name, size: c.Size, modified: c.Modified, inode: c.Inode},
		byContent: {name: name, size: c.Size, hash: c.Hash},
		byTime:    {name: name, size: c.Size, modified: c.Modified},
	}
}

func (m mark) nameAndSize() mark { return mark{name: m.name, size: m.size} }

// A matcher finds the files that are gone among the new ones.
type matcher struct {
	ledger *Ledger
	sizes  map[mark]bool // see [mark.nameAndSize]
	known  [markKinds]map[mark]*rename.Match
}

func newMatcher(l *Ledger, gone []entry) *matcher {
	m := &matcher{l, map[mark]bool{}, [markKinds]map[mark]*rename.Match{{}, {}, {}}}
	for i := range gone {
		e := &gone[i]
		c := scan.Content{Size: e.base.Size, Hash: e.base.Hash, Modified: e.notes.Modified, Inode: e.notes.Inode}
		for by, key := range marksOf(e.node.Path, c) {
			if by == byInode && c.Inode.Number == 0 || by == byContent && c.Size == 0 {
				continue // these would be alike in unrelated files
			}
			if m.known[by][key] == nil {
				m.known[by][key], m.sizes[key.nameAndSize()] = &rename.Match{Sure: by != byTime}, true
			}
			m.known[by][key].Old = append(m.known[by][key].Old, e.node)
		}
	}
	return m
}

func (m *matcher) examine(ctx context.Context, files *scan.Reader, e *entry) reading {
	info, err := files.Lstat(e.path)
	if err != nil {
		return reading{entry: e, err: err}
	}
	c := scan.Content{Size: info.Size(), Modified: info.ModTime().UnixNano(), Inode: scan.InodeOf(info)}
	if key := marksOf(e.path, c)[byInode]; m.known[byInode][key] != nil || !m.sizes[key.nameAndSize()] {
		return reading{entry: e, Content: c}
	}
	return m.ledger.readEntry(ctx, files, e, scan.Want{})
}

// take passes over a file that cannot be read, which is reported when it is checked.
func (m *matcher) take(readings []reading) error {
	for _, found := range readings {
		for by, key := range marksOf(found.path, found.Content) {
			if match := m.known[by][key]; match != nil && found.err == nil {
				match.New = append(match.New, found.node)
				break
			}
		}
	}
	return nil
}

// matches uses each file that is gone once, so that the file itself is preferred to a copy of it.
func (m *matcher) matches() (all []rename.Match) {
	used := map[*history.Node]bool{}
	for _, known := range m.known {
		for _, match := range known {
			if len(match.New) == 0 {
				continue
			}
			match.Old = slices.DeleteFunc(match.Old, func(n *history.Node) bool { return used[n] })
			for _, n := range match.Old {
				used[n] = true
			}
			all = append(all, *match)
		}
	}
	return all
}

// followRenames makes a survey compare what is in a renamed folder with what was recorded under
// the old name, and reports each such folder. It signs nothing.
func (s *survey) followRenames(ctx context.Context, h *history.History, progress func(Progress)) error {
	steps, err := s.ledger.planRenames(ctx, h, s, progress)
	if len(steps) == 0 {
		return err
	}
	sources := make(map[*history.Node]*history.Node, len(steps))
	for _, step := range steps {
		sources[step.To] = step.From
		if step.Last() {
			s.problems = append(s.problems, renameProblem(h, step.Folder))
		}
	}
	for _, entries := range [][]entry{s.files, s.folders} {
		for i := range entries {
			if e := &entries[i]; sources[e.node] != nil {
				old := sources[e.node]
				delete(sources, e.node)
				e.node, e.base = old, old.Current()
			}
		}
	}
	wasGone := s.forget(steps)
	for _, step := range steps {
		if at, gone := wasGone[step.From]; gone && sources[step.To] != nil {
			s.seek(at, step.To)
		}
	}
	return nil
}

// forget takes out of what is gone the objects that have a step, and returns them.
func (s *survey) forget(steps []rename.Step) map[*history.Node]spot {
	moving, forgotten := make(map[*history.Node]bool, len(steps)), map[*history.Node]spot{}
	for _, step := range steps {
		moving[step.From] = true
	}
	s.gone = slices.DeleteFunc(s.gone, func(at spot) bool {
		if moving[at.node] {
			forgotten[at.node] = at
		}
		return moving[at.node]
	})
	return forgotten
}

// seek looks for an object that the walk did not meet in a renamed folder, since a rule may have hidden it there.
func (s *survey) seek(at spot, to *history.Node) {
	info, err := s.ledger.config.Files.Lstat(to.Path)
	switch {
	case scan.Absent(err) || err == nil && scan.KindOf(info.Mode()) != at.base.Kind:
		s.gone = append(s.gone, spot{to, at.home, at.base})
	case at.base.Kind != Folder:
		s.files = append(s.files, entry{spot: at, path: to.Path, kind: at.base.Kind})
	}
}

// breaksFreeze reports whether a renaming changes a frozen folder, or moves one.
func breaksFreeze(h *history.History, f rename.Folder) bool {
	return h.Frozen(f.To) || h.Frozen(f.From.Parent) || h.HoldsFrozen(f.From)
}

func renameProblem(h *history.History, f rename.Folder) Problem {
	p := moved(f.To.Path, f.From.Path)
	if breaksFreeze(h, f) {
		p.Kind, p.Reason = Suspect, "it was recorded as "+f.From.Path+", and the move touches a frozen folder"
		p.Detail = p.Reason + "; move it back, or accept it under both names"
	}
	return p
}
