package provenance

import (
	"context"
	"slices"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// sign looks at what now stands in the folder, and goes on with the chain of all that has the bag's content.
func (u *unpacking) sign(ctx context.Context) error {
	var entries, folders []entry
	byNode := make(map[*history.Node]*arrival, len(u.arrivals))
	for i := range u.arrivals {
		switch a := &u.arrivals[i]; {
		case a.blocked:
		case a.kind == Folder:
			folders, byNode[a.node] = append(folders, a.entry), a
		default:
			entries, byNode[a.node] = append(scan.RoomFor(entries, 1), a.entry), a
		}
	}
	r := &recorder{ledger: u.ledger, history: u.history}
	var restored []entry // the copies of tracked files that were gone
	examine := func(ctx context.Context, files *scan.Reader, e *entry) reading {
		if found, ok := u.asCopied(files, e, byNode[e.node].copied); ok {
			return found
		}
		return u.ledger.readEntry(ctx, files, e, scan.Want{Lines: true})
	}
	err := u.ledger.readAll(ctx, entries, u.options.Progress, examine, func(readings []reading) error {
		return r.commit(ctx, func(b *history.Batch) (added []*Version, err error) {
			for _, found := range readings {
				steps, err := u.receiveFile(b, byNode[found.node], found)
				if err != nil {
					return nil, err
				}
				added = append(added, steps...)
				if found.holds(found.base) && byNode[found.node].lacking {
					e := *found.entry
					e.base = e.node.Current()
					restored = append(restored, e)
				}
			}
			return added, nil
		})
	})
	u.result.Received = slices.SortedFunc(slices.Values(r.result.Files), byPath)
	if err != nil {
		return err
	}
	if err := u.ledger.noteIntact(ctx, u.history, restored...); err != nil {
		return err
	}
	return u.signFolders(ctx, r, folders, byNode)
}

// asCopied returns the reading of a file that was hashed as it was written, if it has the size and time that it got.
func (u *unpacking) asCopied(files *scan.Reader, e *entry, copied *scan.Content) (reading, bool) {
	if copied == nil {
		return reading{}, false
	}
	found := reading{entry: e, Content: *copied, read: true, at: u.ledger.config.Now().UnixNano()}
	info, err := files.Lstat(e.path)
	if err != nil || !info.Mode().IsRegular() || info.Size() != found.Size {
		return reading{}, false
	}
	found.Inode = scan.InodeOf(info)
	return found, info.ModTime().UnixNano() == found.Modified
}

func (u *unpacking) receiveFile(b *history.Batch, a *arrival, found reading) ([]*Version, error) {
	ours := found.node.Current()
	switch problems := &u.result.Problems; {
	case found.err != nil:
		*problems = append(*problems, unreadable(found.path, found.err))
	case found.Hash != a.sent.Hash:
		*problems = append(*problems, a.differs(found))
	case u.dropsAnEdit(a):
		*problems = append(*problems, conflict(found.path, ours))
		return nil, refuseInPlace(u.history, b, ours, found.Hash)
	case ours != nil && ours.Hash == found.Hash && addsNothing(a.sent.Version, ours):
		u.result.Unchanged++
	default:
		return receive(u.history, b, a.sent.Version, u.contents.Prove, found)
	}
	return nil, nil
}

// addsNothing reports whether the partner's version is one of our own history, or was only received from that.
// So a folder that goes back and forth gets new versions only of the files that were worked on.
func addsNothing(sent, ours *Version) bool {
	known := ours.ParentsFirst()
	for !slices.ContainsFunc(known, func(v *Version) bool { return v.Sum == sent.Sum }) {
		if sent.Event != Received || len(sent.Parents) != 1 || sent.Parents[0].Hash != sent.Hash {
			return false
		}
		sent = sent.Parents[0]
	}
	return true
}

// differs says why the file that is in an arrival's place stays there.
func (a *arrival) differs(found reading) Problem {
	p := Problem{Path: found.path, Kind: Conflict}
	switch ours := found.node.Current(); {
	case ours == nil || ours.Hash != found.Hash:
		p.Detail = "it differs from the bag's, and its content was never signed here; compare the two"
	case includes(a.sent.ParentsFirst(), ours):
		p.Detail = "the bag has a later version of it; to take that, move this one away and import again"
	case addsNothing(a.sent.Version, ours):
		p.Detail = "the bag has an earlier version of it, and yours was kept"
	default:
		return conflict(found.path, ours)
	}
	return p
}

// signFolders goes on with the chain of each new folder that holds just what the
// partner's did, which keeps its metadata. The others are recorded as they are.
func (u *unpacking) signFolders(
	ctx context.Context, r *recorder, folders []entry, byNode map[*history.Node]*arrival,
) error {
	s := &survey{given: folders[:min(1, len(folders))], folders: folders}
	for visits := range slices.Chunk(folderVisits(s), batchSize) {
		err := r.commit(ctx, func(b *history.Batch) (added []*Version, err error) {
			for _, visit := range visits {
				v := r.draftFolder(visit)
				if v == nil {
					continue
				}
				if a := byNode[visit.node]; a != nil && len(v.Parents) == 0 && v.Hash == a.sent.Hash {
					if v, err = draftReception(u.history, b, a.sent.Version, u.contents.Prove); err != nil {
						return nil, err
					}
				}
				if err := b.Add(v, visit.node, visit.home); err != nil {
					return nil, err
				}
			}
			return nil, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
