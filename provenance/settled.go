package provenance

import (
	"context"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// settleFrom is how many files make it worth noting that a folder is settled.
const settleFrom = 200

// onlyLooks reports whether the options would give an unchanged folder no version.
func (o RecordOptions) onlyLooks() bool {
	return len(o.From)+len(o.Clear) == 0 && o.Metadata == Metadata{} && !o.Freeze && !o.Thaw
}

// stillSettled answers a record of one folder without reading its records, if neither they nor
// any name or attribute on disk has changed since a record left nothing to do there.
func (l *Ledger) stillSettled(ctx context.Context, paths []string, options RecordOptions) (*Recording, bool) {
	scope := l.beneath(paths...)
	if len(paths) != 1 || len(scope.Trees) == 0 || !options.onlyLooks() {
		return nil, false
	}
	folder := scope.Trees[0]
	if info, err := l.config.Files.Lstat(scope.Trees[len(scope.Trees)-1]); err != nil || !info.IsDir() {
		return nil, false
	}
	// Whatever goes wrong here is left for the full pass to report.
	var noted notes.Settled
	err := l.config.DB.View(func(tx *bolt.Tx) error {
		noted = notes.In(tx).Settled(folder)
		return nil
	})
	if err != nil || noted.Files == 0 {
		return nil, false
	}
	untouched := make(chan bool, 1)
	go func() {
		h, err := l.load(ctx, history.Scope{})
		untouched <- err == nil && !h.Touched(folder, noted.Position) && h.ReplicaAt(folder) == nil
	}()
	found, err := l.takeCensus(ctx, folder)
	if !<-untouched || err != nil || found.sum != noted.Census {
		return nil, false
	}
	return &Recording{Unchanged: int(noted.Files), Ignored: found.ignored, Skipped: found.skipped}, true
}

// noteSettled follows a pass over one folder. It takes the census from the notes, and
// so from attributes that are known to go with the signed contents.
func (r *recorder) noteSettled(s *survey) error {
	if len(s.given) != 1 || len(s.files) < settleFrom || len(r.result.Problems) > 0 || r.overtaken {
		return nil
	}
	folder := s.given[0].node
	if len(folder.Enclosing()) > 0 { // whose rules for ignoring files a census does not read
		return nil
	}
	return r.history.Commit(func(b *history.Batch) error {
		var signed census
		for _, e := range s.folders {
			signed.add(e.path, Folder)
		}
		for i := range s.files {
			e := &s.files[i]
			v := e.node.Current()
			if v == nil {
				return nil
			}
			switch n, _ := b.Notes.File(v); {
			case v.Kind == Link:
				signed.addLink(e.path, v.Hash)
			case v.Kind == File && n.Trusted():
				signed.addFile(e.path, v.Size, n.Modified, n.Inode)
			default:
				return nil
			}
		}
		isHeld := func(h record.Hold) bool { return !h.Lifted && r.history.Node(h.Version.Path).Within(folder) }
		if folder.CountFiles() != len(s.files) || slices.ContainsFunc(r.history.Holds(), isHeld) {
			return nil // another command has come between
		}
		return b.Notes.PutSettled(folder.Path, notes.Settled{
			Census: signed.sum, Position: r.history.Log().Size(), Files: int64(len(s.files)),
		})
	})
}
