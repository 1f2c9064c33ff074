package provenance

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// RecordOptions adjusts [Ledger.Record]. The zero value is the safe default.
type RecordOptions struct {
	// From names recorded files as the parents of each path, which must be a
	// file. If it is tracked already, its own last version is a parent too.
	From []string
	// Metadata holds the fields to set on everything at or under the paths.
	// Empty ones keep their value, unless Clear names them, as in "why".
	Metadata Metadata
	Clear    []string
	// Accept signs the removal of what is missing, and signs as an edit a
	// corrupt or suspect file that is itself among the paths.
	Accept bool
	// Confirm is asked, under Accept, whether to sign the suspect files that were
	// found in folders. If it is nil or says no, they stay held.
	Confirm func(suspects []Problem) bool
	// Freeze freezes the paths, which must be folders, once they are recorded. Every change in
	// them is then suspect. Thaw ends that before it records; what is held stays held.
	Freeze, Thaw bool
	// DryRun works out what would be signed, and stores nothing. The versions then have
	// their digits, but not the ids, time and signer of a real run, and so not its DNA.
	DryRun bool
	// Approve, if set, is asked before a file is signed with a content. With the zero hash it is asked
	// before a removal, the renaming of a folder, or a new folder that is empty. What it refuses is left.
	Approve func(path string, content Hash) bool
	// Scheme is that of new chains. If empty it is the parents', or else Signed.
	Scheme   Scheme
	Progress func(Progress)
}

// A Recording is what [Ledger.Record] did. Its lists are sorted by path.
type Recording struct {
	Files     []*Version // new versions of files and links, removals included
	Folders   []*Version
	Renamed   []RenamedFolder
	Unchanged int // files and links
	Ignored   int // an ignored folder counts once
	Skipped   int // pipes, devices, and new files that vanished before they were read
	Problems  []Problem
	// Copies are the folders that were new, and nearly all a copy of a tracked one. See [Ledger.AddReplica].
	Copies []Site
	Left   []Problem // the differences that were not approved, as Verify would give them
}

// Record signs a new version of every file and folder at or under the paths
// that is new or has changed. It stores them in batches, so with an error,
// a cancelled ctx among them, the Recording still lists what was stored.
func (l *Ledger) Record(ctx context.Context, paths []string, options RecordOptions) (*Recording, error) {
	if unchanged, settled := l.stillSettled(ctx, paths, options); settled {
		return unchanged, nil
	}
	r := &recorder{ledger: l, options: options, signed: map[*history.Node]bool{}}
	err := r.run(ctx, paths)
	slices.SortStableFunc(r.result.Files, byPath)
	slices.SortStableFunc(r.result.Folders, byPath)
	slices.SortFunc(r.result.Renamed, func(a, b RenamedFolder) int { return byPath(a.Version, b.Version) })
	sortProblems(r.result.Problems)
	sortProblems(r.result.Left)
	return &r.result, err
}

func byPath(a, b *Version) int { return strings.Compare(a.Path, b.Path) }

// A recorder is one call of Record.
type recorder struct {
	ledger  *Ledger
	options RecordOptions
	history *history.History
	result  Recording
	signed  map[*history.Node]bool // the files that this call gave a version

	from       []*Version
	originals  map[Hash]*Version // the tracked file with a content; nil if there are several
	moves      *moves
	lookalikes *lookalikes
	elsewhere  map[int64][]*Version // see [unsurveyed]
	inspection *inspection
	suspects   []reading // held, and not yet reported, since the user may confirm them
	overtaken  bool      // another recorder signed something that this pass had read
}

func (r *recorder) run(ctx context.Context, paths []string) (err error) {
	if scheme := r.options.Scheme; scheme != "" && scheme != Signed && scheme != Paper {
		return fmt.Errorf("%q is not a scheme; the schemes are %s and %s", scheme, Signed, Paper)
	}
	if err := record.CheckFieldNames(r.options.Clear); err != nil {
		return err
	}
	store := r.ledger.store()
	store.DryRun = r.options.DryRun
	scope := r.ledger.beneath(slices.Concat(paths, r.options.From)...)
	if r.history, err = history.Load(ctx, store, scope); err != nil {
		return err
	}
	folders, err := r.foldersToFreeze(paths)
	if err == nil && r.options.Thaw {
		err = r.setFrozen(folders, false)
	}
	if err != nil {
		return err
	}
	// A pass is overtaken only when another recorder has made progress, so
	// between them they finish.
	for again := true; again && err == nil; again = r.overtaken {
		err = r.pass(ctx, paths)
	}
	if err == nil && r.options.Freeze {
		err = r.setFrozen(folders, true)
	}
	return cmp.Or(err, r.history.KeepHead())
}

func (r *recorder) pass(ctx context.Context, paths []string) error {
	r.result.Left = nil
	s, err := r.surveyRenamed(ctx, paths)
	if err != nil {
		return err
	}
	r.result.Unchanged, r.result.Ignored, r.result.Skipped, r.result.Problems = 0, s.ignored, s.skipped, s.problems
	gone, frozen := s.releasable(r.history, r.options.Accept)
	r.overtaken, r.moves, r.suspects = false, newMoves(gone), nil
	alike, err := r.trackedLikeNew(ctx, s)
	if err != nil {
		return err
	}
	if r.originals == nil {
		r.originals = originalsAmong(alike)
	}
	r.lookalikes, r.elsewhere = newLookalikes(), unsurveyed(alike, s)
	if sound, err := r.checkParents(ctx); err != nil || !sound {
		return err
	}
	if err := r.noteVanished(s.gone); err != nil {
		return err
	}
	if r.inspection, err = r.ledger.inspect(r.history, s.files); err != nil {
		return err
	}
	// What was found is kept even if the pass is stopped, and before the user is asked.
	if err := cmp.Or(r.readFiles(ctx, s.files), r.inspection.save()); err != nil {
		return err
	}
	if err := r.confirmSuspects(ctx); err != nil {
		return err
	}
	r.reportMissing(frozen)
	gone = slices.DeleteFunc(gone, func(at spot) bool { return r.moves.moved(at) || r.lookalikes.mayBeHeld(at.base) })
	if err := r.recordGone(ctx, gone); err != nil || r.overtaken {
		return err
	}
	if err := r.recordFolders(ctx, s); err != nil {
		return err
	}
	r.findCopied(s, alike)
	return r.noteSettled(s)
}

// prepare refuses bad paths before anything is stored, and looks up what the
// readers need to know.
func (r *recorder) prepare(s *survey) error {
	for _, e := range s.given {
		if e.kind == "" && !e.node.Tracked() && !r.signed[e.node] {
			return fmt.Errorf("%s: no such file or folder, or not one that can be recorded", e.path)
		}
	}
	return r.findParents(s.given)
}

func (r *recorder) findParents(children []entry) error {
	r.from = nil
	for _, path := range r.options.From {
		n, _, err := r.ledger.locate(r.history, path)
		if err != nil {
			return err
		}
		switch parent := n.Current(); {
		case parent == nil:
			return fmt.Errorf("%s: %w, so it cannot be a parent; record it first", path, ErrNotRecorded)
		case parent.Kind == Folder:
			return fmt.Errorf("%s: a folder cannot be the parent of a file", path)
		case !slices.Contains(r.from, parent):
			r.from = append(r.from, parent)
		}
	}
	if len(r.from) == 0 {
		return nil
	}
	for _, child := range children {
		if child.kind != File {
			return fmt.Errorf("%s: only a file can be given parents", child.path)
		}
		parents := r.parents(child.base)
		scheme := cmp.Or(r.options.Scheme, parents[0].Scheme())
		if i := slices.IndexFunc(parents, func(v *Version) bool { return v.Scheme() != scheme }); i >= 0 {
			return fmt.Errorf("%s: its chain has the %s scheme and cannot go on under %s",
				parents[i].Path, parents[i].Scheme(), scheme)
		}
	}
	return nil
}

// trackedLikeNew returns the tracked files, wherever they are, that have the size of a new one.
func (r *recorder) trackedLikeNew(ctx context.Context, s *survey) ([]*Version, error) {
	if !slices.ContainsFunc(s.files, func(e entry) bool { return e.base == nil }) || !r.history.TracksFiles() {
		return nil, nil
	}
	files, sizes := scan.NewReader(r.ledger.config.Files), map[int64]bool{}
	defer files.Close()
	for i := range s.files {
		if e := &s.files[i]; e.base == nil {
			if info, err := files.Lstat(e.path); err == nil { // reading it reports the error
				sizes[info.Size()] = true
			}
		}
	}
	return r.history.FilesOfSize(ctx, sizes)
}

// originalsAmong takes what was tracked before this call. Equal files that arrive
// together are not each other's duplicates, since neither came first.
func originalsAmong(tracked []*Version) map[Hash]*Version {
	originals := map[Hash]*Version{}
	for _, v := range tracked {
		if _, taken := originals[v.Hash]; taken {
			originals[v.Hash] = nil
		} else if v.Size > 0 {
			originals[v.Hash] = v
		}
	}
	return originals
}

func (o RecordOptions) approves(path string, content Hash) bool {
	return o.Approve == nil || o.Approve(path, content)
}

// commit stores one batch, whose fill returns the versions that it added.
func (r *recorder) commit(ctx context.Context, fill func(*history.Batch) ([]*Version, error)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var added []*Version
	err := r.history.Commit(func(b *history.Batch) (err error) {
		added, err = fill(b)
		return err
	})
	if err != nil {
		return err
	}
	for _, v := range added {
		if v.Kind == Folder {
			r.result.Folders = append(r.result.Folders, v)
		} else {
			r.result.Files = append(r.result.Files, v)
		}
	}
	return nil
}
