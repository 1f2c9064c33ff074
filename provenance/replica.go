package provenance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// ErrCopy refuses to treat a path in a known copy as one that has chains of its own.
var ErrCopy = errors.New("it is in a known copy")

func copyError(h *history.History, path string, r *history.Replica) error {
	return fmt.Errorf("%s: %w of %s; use that folder", path, ErrCopy, h.Original(r).Path)
}

// AddReplica signs that the folder at path is a copy of a folder that was recorded whole. [Ledger.Verify] then
// checks it against the same chains, and [Ledger.Repair] mends each from the other. It reads no file. The copy
// may be empty. If the name is, a known copy keeps its own, and a new one is called after its path.
func (l *Ledger) AddReplica(ctx context.Context, folder, path, name string) (added Site, err error) {
	h, err := l.load(ctx, l.beneath(folder, path))
	if err != nil {
		return added, err
	}
	original, _, err := l.locate(h, folder)
	if err != nil {
		return added, err
	}
	if path, err = l.config.Files.Resolve(path); err != nil {
		return added, err
	}
	if err := l.checkReplica(h, original, path); err != nil {
		return added, err
	}
	blank, err := l.blankOf(ctx, h, site{original, &history.Replica{Path: path}})
	if err != nil {
		return added, err
	}
	err = h.Commit(func(b *history.Batch) error {
		name, err := nameReplica(h, original, path, strings.TrimSpace(name))
		if err := cmp.Or(l.checkReplica(h, original, path), err); err != nil { // another command may have come between
			return err
		}
		if known := h.ReplicaAt(path); known == nil || known.Name != name {
			if err := b.Replicate(original, path, name); err != nil {
				return err
			}
		}
		b.Notes.PutBlank(h.ReplicaAt(path).Number, blank)
		return nil
	})
	if err != nil {
		return added, err
	}
	return copySite(h, h.ReplicaAt(path)).public(), h.KeepHead()
}

// checkReplica refuses a copy whose files would belong to two sites.
func (l *Ledger) checkReplica(h *history.History, original *history.Node, path string) error {
	overlaps := func(other string) bool { return files.Within(other, path) || files.Within(path, other) }
	own, _ := l.config.Files.Stat(path) // blankOf reports a failure
	isMountOf := func(other string) bool {
		info, err := l.config.Files.Stat(other)
		return err == nil && os.SameFile(info, own)
	}
	switch {
	case h.ReplicaAt(original.Path) != nil:
		return copyError(h, original.Path, h.ReplicaAt(original.Path))
	case !original.IsFolder():
		return fmt.Errorf("%s: %w as a folder; record it first", original.Path, ErrNotRecorded)
	case overlaps(original.Path) || isMountOf(original.Path):
		return fmt.Errorf("%s: a copy must lie apart from its folder", path)
	case files.Within(l.config.Workspace, path):
		return fmt.Errorf("%s: the workspace cannot hold a copy", path)
	case len(h.Node(path).Enclosing()) > 0:
		return fmt.Errorf("%s: it lies within a tracked folder", path)
	}
	for _, r := range h.Replicas() {
		same := overlaps(r.Path) || isMountOf(r.Path)
		if same && (r.Path != path || h.Original(r) != original) {
			return fmt.Errorf("%s: %s is a copy of %s already; forget that first", path, r.Path, h.Original(r).Path)
		}
		if overlaps(h.Original(r).Path) {
			return fmt.Errorf("%s: it has copies of its own; forget those first", path)
		}
	}
	for _, n := range h.Folders() {
		if n.Path != path && files.Within(path, n.Path) && n.Tracked() && len(n.Enclosing()) == 0 {
			return fmt.Errorf("%s: it holds the tracked folder %s", path, n.Path)
		}
	}
	return nil
}

// blankOf refuses a folder that is plainly no copy, and says whether it is yet to be filled.
func (l *Ledger) blankOf(ctx context.Context, h *history.History, s site) (notes.Blank, error) {
	info, err := l.config.Files.Stat(s.root())
	if err != nil || !info.IsDir() {
		return notes.Blank{}, fmt.Errorf("%s: no such folder", s.root())
	}
	if l.holdsRecordedFile(s, s.top) {
		return notes.Blank{}, nil
	}
	inner := filepath.Join(s.root(), filepath.Base(s.top.Path))
	if l.isFolderOnDisk(inner) && l.holdsRecordedFile(site{s.top, &history.Replica{Path: inner}}, s.top) {
		return notes.Blank{}, fmt.Errorf("%s: it only holds the copy; name %s", s.root(), inner)
	}
	found, err := l.surveyCopy(ctx, h, s, []*history.Node{s.top})
	if err == nil && len(found.files) > 0 {
		err = fmt.Errorf("%s: it holds other files, and none of %s", s.root(), s.top.Path)
	}
	return notes.Blank{Empty: true, Inode: scan.InodeOf(info).Number}, err
}

// nameReplica returns a name that no other copy of the folder has.
func nameReplica(h *history.History, original *history.Node, path, name string) (string, error) {
	taken := func(name string) bool {
		return slices.ContainsFunc(h.Replicas(), func(r *history.Replica) bool {
			return r.Name == name && r.Path != path && h.Original(r) == original
		})
	}
	short := filepath.Base(path)
	if short == filepath.Base(original.Path) { // as in /media/usb/archive, where the disk tells more
		short = filepath.Base(filepath.Dir(path))
	}
	switch known := h.ReplicaAt(path); {
	case taken(name):
		return "", fmt.Errorf("another copy of %s is called %q", original.Path, name)
	case name != "":
		return name, nil
	case known != nil:
		return known.Name, nil
	case taken(short) || short == "." || !filepath.IsLocal(short):
		return path, nil
	default:
		return short, nil
	}
}

// ForgetReplica signs that a copy of a folder, which is given by its path or its name, is one no more.
// Its files are left as they are, and need not be there.
func (l *Ledger) ForgetReplica(ctx context.Context, folder, which string) (forgotten Site, err error) {
	err = l.change(ctx, l.at(folder), func(h *history.History, b *history.Batch) error {
		original, _, err := l.locate(h, folder)
		if err != nil {
			return err
		}
		path, _ := l.config.Files.Resolve(which) // a name need not be a path
		copies := slices.DeleteFunc(h.Replicas(), func(r *history.Replica) bool { return h.Original(r) != original })
		i := slices.IndexFunc(copies, func(r *history.Replica) bool { return r.Path == path || r.Path == which })
		if i < 0 {
			i = slices.IndexFunc(copies, func(r *history.Replica) bool { return r.Name == which })
		}
		if i < 0 {
			return fmt.Errorf("%s: it is no known copy of %s", which, folder)
		}
		forgotten = copySite(h, copies[i]).public()
		return b.Forget(copies[i])
	})
	return forgotten, err
}

// findCopied lists each folder that was recorded for the first time and is nearly all a
// copy: nine in ten of its files have their like at the same name in one tracked folder.
func (r *recorder) findCopied(s *survey, alike []*Version) {
	type content struct {
		name string
		hash Hash
	}
	tracked := map[content][]*Version{}
	for _, v := range alike {
		key := content{filepath.Base(v.Path), v.Hash}
		tracked[key] = append(tracked[key], v)
	}
	for _, e := range s.given {
		if e.kind != Folder || e.base != nil || len(tracked) == 0 || len(e.node.Enclosing()) > 0 {
			continue
		}
		total, votes := 0, map[string]int{}
		e.node.EachCurrent(func(v *Version) {
			if v.Kind != File || v.Event == Renamed {
				return
			}
			total++
			within := string(filepath.Separator) + rebase(v.Path, e.node.Path, ".")
			for _, twin := range tracked[content{filepath.Base(v.Path), v.Hash}] {
				if folder, same := strings.CutSuffix(twin.Path, within); same && !files.Within(e.node.Path, folder) {
					votes[folder]++
				}
			}
		})
		best := ""
		for folder, count := range votes {
			if cmp.Or(count-votes[best], strings.Compare(best, folder)) > 0 && r.history.ReplicaAt(folder) == nil {
				best = folder
			}
		}
		if best != "" && 10*votes[best] >= 9*total {
			r.result.Copies = append(r.result.Copies, Site{Path: e.node.Path, CopyOf: best})
		}
	}
}
