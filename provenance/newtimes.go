package provenance

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

const (
	// copyWindow is how far apart the times that one copy gives to two files may be.
	copyWindow = int64(time.Minute)
	// Time zones differ by multiples of zoneStep, and by no more than zoneSpan.
	zoneStep = int64(15 * time.Minute)
	zoneSpan = int64(26 * time.Hour)
)

// A timeChange is a file of a tracked folder going from one time to another.
type timeChange struct {
	folder   *history.Node
	from, to int64
}

// zoneShift returns the steps by which the time moved if it looks like a change of
// time zone or of daylight time, which moves every time on a FAT disk. Otherwise it returns 0.
func (c timeChange) zoneShift() int64 {
	steps := int64(time.Duration(c.to-c.from).Round(time.Duration(zoneStep))) / zoneStep
	if notes.Distance(c.from, c.to) > zoneSpan || notes.Distance(c.from+steps*zoneStep, c.to) >= notes.CoarseTick {
		return 0
	}
	return steps
}

// timeChanges is a set that tells in constant time whether a change has a like one in it.
type timeChanges struct {
	windows map[folderNumber][2]int64 // the first and the last new time in each copyWindow
	shifts  map[folderNumber]bool
}

type folderNumber struct {
	folder *history.Node
	number int64
}

func newTimeChanges() timeChanges {
	return timeChanges{map[folderNumber][2]int64{}, map[folderNumber]bool{}}
}

func (s timeChanges) add(c timeChange) {
	key := folderNumber{c.folder, c.to / copyWindow}
	ends, known := s.windows[key]
	if !known {
		ends = [2]int64{c.to, c.to}
	}
	s.windows[key] = [2]int64{min(ends[0], c.to), max(ends[1], c.to)}
	if steps := c.zoneShift(); steps != 0 {
		s.shifts[folderNumber{c.folder, steps}] = true
	}
}

// hasLike reports whether another file of the folder got nearly the same time, or the same shift.
func (s timeChanges) hasLike(c timeChange) bool {
	for number := c.to/copyWindow - 1; number <= c.to/copyWindow+1; number++ {
		ends, known := s.windows[folderNumber{c.folder, number}]
		if known && min(notes.Distance(ends[0], c.to), notes.Distance(ends[1], c.to)) <= copyWindow {
			return true
		}
	}
	return s.shifts[folderNumber{c.folder, c.zoneShift()}]
}

// A copySearch finds the files whose new time is explained by a copy, because another
// file of their tracked folder got a like one and kept its content.
type copySearch struct {
	*inspection
	// folders knows all of the tracked folders in question, of which the call may have been given a part.
	folders   *history.History
	files     *scan.Reader
	outermost map[ID]*history.Node
	intact    timeChanges
}

// A neighbour is a tracked file that has its recorded size and was not read by this call.
type neighbour struct {
	*entry
	modified int64
}

// findCopies holds the undecided files that a copy explains. The call may have been given
// only part of a folder, so it looks among the other files for evidence, and notes which
// of them the same copy explains.
func (in *inspection) findCopies(ctx context.Context) error {
	var paths []string
	for _, folder := range in.foldersInQuestion(in.history) {
		paths = append(paths, folder.Path)
	}
	folders, err := in.history.Widen(ctx, paths)
	if err != nil {
		return err
	}
	files := scan.NewReader(in.ledger.config.Files)
	s := copySearch{in, folders, files, map[ID]*history.Node{}, newTimeChanges()}
	defer s.files.Close()
	for _, u := range in.retimed {
		s.intact.add(s.change(u.entry, u.next.Modified))
	}
	neighbours, err := s.retimedNeighbours(ctx)
	if err != nil {
		return err
	}
	if neighbours, err = s.readForEvidence(ctx, neighbours); err != nil {
		return err
	}
	for i := range in.undecided {
		if found := &in.undecided[i]; s.explains(*found) {
			in.hold(found, cmp.Or(found.hold, found.reasonInCopying()))
		}
	}
	for _, n := range neighbours {
		if next := n.notes; next.Copied != n.modified && s.intact.hasLike(s.change(n.entry, n.modified)) {
			next.Copied = n.modified
			in.updates = append(in.updates, noteUpdate{n.entry, next})
		}
	}
	return nil
}

func (s copySearch) explains(found reading) bool {
	return found.hold != record.NoReason || found.notes.Copied != 0 && found.notes.Copied == found.Modified ||
		s.intact.hasLike(s.change(found.entry, found.Modified))
}

func (s copySearch) change(e *entry, modified int64) timeChange {
	return timeChange{s.folderOf(e.base), e.notes.Modified, modified}
}

// outermostFolder returns a tracked folder, or the outermost one that was recorded around it.
func outermostFolder(h *history.History, id ID) *history.Node {
	folder := h.Folder(id)
	if above := folder.Enclosing(); len(above) > 0 {
		return above[len(above)-1]
	}
	return folder
}

func (s copySearch) folderOf(v *Version) *history.Node {
	if s.outermost[v.TrackedFolder] == nil {
		s.outermost[v.TrackedFolder] = outermostFolder(s.folders, v.TrackedFolder)
	}
	return s.outermost[v.TrackedFolder]
}

// foldersInQuestion returns the outermost folders of the retimed and undecided files.
func (in *inspection) foldersInQuestion(h *history.History) []*history.Node {
	tracked, folders := map[ID]bool{}, map[*history.Node]bool{}
	for _, u := range in.retimed {
		tracked[u.base.TrackedFolder] = true
	}
	for _, found := range in.undecided {
		tracked[found.base.TrackedFolder] = true
	}
	for id := range tracked {
		folders[outermostFolder(h, id)] = true
	}
	return slices.Collect(maps.Keys(folders))
}

// retimedNeighbours returns the neighbours that have a new time. It reloads the notes on
// the undecided files with theirs, in case another command has just stored the evidence.
func (s copySearch) retimedNeighbours(ctx context.Context) (retimed []neighbour, err error) {
	others := s.otherFiles()
	entries := slices.Clone(others)
	for _, found := range s.undecided {
		entries = append(entries, found.entry)
	}
	if err := s.load(slices.Values(entries)); err != nil {
		return nil, err
	}
	for _, e := range others {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		info, err := s.files.Lstat(e.path)
		if scan.Absent(err) { // it may be there in another Unicode normal form
			_, e.path = s.ledger.match(s.folders, e.path)
			info, err = s.files.Lstat(e.path)
		}
		if err == nil && e.hasRecordedSize(info) && e.hasNewTime(info.ModTime().UnixNano()) {
			retimed = append(retimed, neighbour{e, info.ModTime().UnixNano()})
		}
	}
	return retimed, nil
}

// otherFiles returns the files that share a tracked folder with a retimed or undecided
// one, and that the call has not looked at. Those of one folder are adjacent.
func (s copySearch) otherFiles() (others []*entry) {
	seen := make(map[string]bool, len(s.entries))
	for i := range s.entries {
		seen[s.entries[i].node.Path] = !s.entries[i].passedOver
	}
	var visit func(n, folder *history.Node)
	visit = func(n, folder *history.Node) {
		for _, child := range n.Children {
			if v := child.Current(); v != nil && v.Kind == File && !seen[child.Path] && s.folderOf(v) == folder {
				others = append(others, &entry{spot: spot{node: child, base: v}, path: child.Path, kind: File})
			}
		}
		for _, child := range n.Children {
			visit(child, folder)
		}
	}
	for _, folder := range s.foldersInQuestion(s.folders) {
		visit(folder, folder)
	}
	return others
}

// readForEvidence reads the neighbours that could explain an undecided file, until each
// such file is explained. It returns those that were not found intact.
func (s copySearch) readForEvidence(ctx context.Context, neighbours []neighbour) (rest []neighbour, err error) {
	open := s.unexplained()
	for _, n := range neighbours {
		if open.hasLike(s.change(n.entry, n.modified)) {
			found := s.ledger.readTracked(ctx, s.files, n.entry)
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if found.read && found.holds(n.base) {
				s.foundIntact(found)
				s.intact.add(s.change(n.entry, found.Modified))
				open = s.unexplained()
				continue
			}
		}
		rest = append(rest, n)
	}
	return rest, nil
}

func (s copySearch) unexplained() timeChanges {
	open := newTimeChanges()
	for _, found := range s.undecided {
		if !s.explains(found) {
			open.add(s.change(found.entry, found.Modified))
		}
	}
	return open
}
