package provenance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// attachSample is how many files are read to tell whether a folder is the same.
const attachSample = 100

// ErrOtherFolder reports a folder that is plainly not the one that was tracked.
var ErrOtherFolder = errors.New("it is not the same folder")

// AttachOptions adjusts [Ledger.Attach].
type AttachOptions struct {
	Force    bool // attach even a folder that does not look the same
	Progress func(Progress)
}

// An Attachment is what [Ledger.Attach] did.
type Attachment struct {
	From, To string
	Files    int // and links, whose chains go on at To
	// Matched is how many of the Sampled files have their recorded content.
	Sampled, Matched int
}

// Attach signs that the folder which was at oldPath is now at newPath. Its
// chains go on there, with no new version. oldPath need not exist, and may hold
// several tracked folders. Unless half of a sample of its files are at newPath
// with their recorded content, the error matches [ErrOtherFolder].
func (l *Ledger) Attach(ctx context.Context, oldPath, newPath string, options AttachOptions) (*Attachment, error) {
	a, compared, err := l.tryAttachment(ctx, oldPath, newPath, options.Progress)
	if err != nil {
		return nil, err
	}
	if 2*a.Matched < a.Sampled && !options.Force {
		return nil, fmt.Errorf("%s: %w: of %d recorded files checked, it holds %d unchanged", newPath, ErrOtherFolder,
			a.Sampled, a.Matched)
	}
	err = l.change(ctx, history.Scope{Trees: []string{a.From, a.To}}, func(h *history.History, b *history.Batch) error {
		if err := checkMove(h, h.Node(a.From), h.Node(a.To)); err != nil {
			return err // another command came between
		}
		if err := cmp.Or(adoptCopy(h, b, h.Node(a.From), a.To), compared.put(b)); err != nil {
			return err
		}
		return b.Attach(a.From, a.To)
	})
	if err != nil {
		return nil, err
	}
	return a, nil
}

// adoptCopy keeps what is known of the files of a copy that takes its folder's place: which are
// damaged, their checks and their times. By the folder's old times, rot in them would pass for an edit.
func adoptCopy(h *history.History, b *history.Batch, from *history.Node, to string) (err error) {
	for _, r := range h.Replicas() {
		original := h.Original(r)
		if !original.Within(from) || rebase(original.Path, from.Path, to) != r.Path {
			continue
		}
		var versions []*Version
		original.EachCurrent(func(v *Version) { versions = append(versions, v) })
		slices.SortFunc(versions, byPath)
		for _, v := range versions {
			noted := b.Notes.Copy(r.Number, v)
			if own, _ := b.Notes.File(v); v.Kind == File && noted.Version == v.Position {
				own.Stamp, own.Inode = noted.Stamp, scan.Inode{}
				b.Notes.PutFile(v, own)
			}
			var check notes.Check
			if noted.Intact(v) {
				check = notes.Check{At: noted.Read, Modified: noted.Modified}
			}
			b.Notes.PutCheck(v, check)
			if noted.Failed && noted.Held.Known() {
				err = cmp.Or(err, b.Hold(record.Hold{Version: v, Reason: noted.Held}))
			}
		}
	}
	return err
}

// tryAttachment makes the move in a history of its own, and compares that with the disk.
func (l *Ledger) tryAttachment(ctx context.Context, oldPath, newPath string, progress func(Progress),
) (*Attachment, *inspection, error) {
	scope := l.beneath(oldPath, newPath)
	scope.Trees = append(scope.Trees, oldPath)
	h, err := l.load(ctx, scope)
	if err != nil {
		return nil, nil, err
	}
	// As it was recorded, the old path may be another system's, or pass through
	// what is now a link to the new place.
	from := h.Node(oldPath)
	if !from.Tracked() || from.Parent == nil {
		if from, _, err = l.locate(h, oldPath); err != nil {
			return nil, nil, err
		}
	}
	to, onDisk, err := l.locate(h, newPath)
	if err != nil {
		return nil, nil, err
	}
	if err := checkMove(h, from, to); err != nil {
		return nil, nil, err
	}
	if info, err := l.config.Files.Lstat(onDisk); err != nil || !info.IsDir() {
		return nil, nil, fmt.Errorf("%s: no such folder", newPath)
	}
	a := &Attachment{From: from.Path, To: to.Path, Files: from.CountFiles()}
	h.MoveReplicas(from, to)
	h.Move(from, to)
	s, err := l.survey(ctx, h, []string{newPath})
	if err != nil {
		return nil, nil, err
	}
	sample := sampleFiles(to)
	a.Sampled = len(sample)
	entries := slices.DeleteFunc(s.files, func(e entry) bool { return !sample[e.base] })
	compared, readings, err := l.inspectFiles(ctx, h, entries, progress, l.readTracked)
	for _, found := range readings {
		if found.read && found.holds(found.base) {
			a.Matched++
		}
	}
	return a, compared, err
}

// checkMove refuses a move that would mix chains up, or change what a recorded
// folder holds behind its back.
func checkMove(h *history.History, from, to *history.Node) error {
	const byRenames = "record the old and the new path in one command, which signs each file's move"
	partOfAnother := len(from.Enclosing()) > 0
	from.EachCurrent(func(v *Version) { partOfAnother = partOfAnother || !h.Folder(v.TrackedFolder).Within(from) })
	switch {
	case !from.Tracked():
		return fmt.Errorf("%s: %w; give the path that the folder had when it was recorded", from.Path, ErrNotRecorded)
	case from == to:
		return fmt.Errorf("%s: it is attached there already", to.Path)
	case partOfAnother:
		return fmt.Errorf("%s: it is part of a tracked folder; attach that, or %s", from.Path, byRenames)
	case to.Tracked() && h.ReplicaAt(to.Path) != nil:
		return fmt.Errorf("%s: this copy was once recorded itself; move it elsewhere, and attach that", to.Path)
	case to.Tracked():
		return fmt.Errorf("%s: it has chains of its own already", to.Path)
	case len(to.Enclosing()) > 0 || to.Within(from):
		return fmt.Errorf("%s: it lies within a tracked folder; %s", to.Path, byRenames)
	}
	return nil
}

// sampleFiles picks files evenly over a folder. Empty ones are all alike, so
// they count only where there are no others.
func sampleFiles(folder *history.Node) map[*Version]bool {
	var files, empty []*Version
	folder.EachCurrent(func(v *Version) {
		switch {
		case v.Kind == Folder:
		case v.Size == 0:
			empty = append(empty, v)
		default:
			files = append(files, v)
		}
	})
	if len(files) == 0 {
		files = empty
	}
	slices.SortFunc(files, byPath)
	sample, count := map[*Version]bool{}, min(len(files), attachSample)
	for i := range count {
		sample[files[i*len(files)/count]] = true
	}
	return sample
}
