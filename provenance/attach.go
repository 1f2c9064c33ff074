package provenance

import (
	"context"
	"errors"
	"fmt"
	"slices"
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
		return nil, fmt.Errorf("%s: %w: of %d recorded files checked, it holds %d unchanged", newPath, ErrOtherFolder, a.Sampled, a.Matched)
	}
	h, err := l.takeHistory(ctx)
	if err != nil {
		return nil, err
	}
	err = l.commit(ctx, h, func(b *batch) error {
		if err := h.checkMove(h.node(a.From), h.node(a.To)); err != nil {
			return err // another command came between
		}
		if err := b.begin(); err != nil {
			return err
		}
		if err := compared.put(b.tx); err != nil {
			return err
		}
		return b.append(attachLeaf(a.From, a.To), nil)
	})
	if err != nil {
		return nil, err
	}
	// h has the leaf and not the move, so it is not handed back.
	return a, l.keepHead(context.WithoutCancel(ctx), h)
}

// tryAttachment makes the move in a history of its own, and compares that with the disk.
func (l *Ledger) tryAttachment(ctx context.Context, oldPath, newPath string, progress func(Progress),
) (*Attachment, *inspection, error) {
	h, err := l.replay(ctx)
	if err != nil {
		return nil, nil, err
	}
	// As it was recorded, the old path may be another system's, or pass through
	// what is now a link to the new place.
	from := h.node(oldPath)
	if !from.tracked() || from.parent == nil {
		if from, _, err = l.locate(h, oldPath); err != nil {
			return nil, nil, err
		}
	}
	to, onDisk, err := l.locate(h, newPath)
	if err != nil {
		return nil, nil, err
	}
	if err := h.checkMove(from, to); err != nil {
		return nil, nil, err
	}
	if info, err := l.config.Files.Lstat(onDisk); err != nil || !info.IsDir() {
		return nil, nil, fmt.Errorf("%s: no such folder", newPath)
	}
	a := &Attachment{From: from.path, To: to.path, Files: from.countFiles()}
	h.move(from, to)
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
func (h *history) checkMove(from, to *node) error {
	const byRenames = "record the old and the new path in one command, which signs each file's move"
	partOfAnother := len(from.enclosing()) > 0
	from.eachCurrent(func(v *Version) { partOfAnother = partOfAnother || !h.folders[v.TrackedFolder].within(from) })
	switch {
	case !from.tracked():
		return fmt.Errorf("%s: %w; give the path that the folder had when it was recorded", from.path, ErrNotRecorded)
	case from == to:
		return fmt.Errorf("%s: it is attached there already", to.path)
	case partOfAnother:
		return fmt.Errorf("%s: it is part of a tracked folder; attach that, or %s", from.path, byRenames)
	case to.tracked():
		return fmt.Errorf("%s: it has chains of its own already", to.path)
	case len(to.enclosing()) > 0 || to.within(from):
		return fmt.Errorf("%s: it lies within a tracked folder; %s", to.path, byRenames)
	}
	return nil
}

// sampleFiles picks files evenly over a folder. Empty ones are all alike, so
// they count only where there are no others.
func sampleFiles(folder *node) map[*Version]bool {
	var files, empty []*Version
	folder.eachCurrent(func(v *Version) {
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
