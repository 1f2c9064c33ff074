package provenance

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/mend"
	"github.com/trustbench/trustbench/provenance/internal/notes"
)

// maxTwins bounds how many other tracked files with the same content are tried as a source.
const maxTwins = 4

// RepairOptions adjusts [Ledger.Repair]. Keep is required.
type RepairOptions struct {
	// Keep is a folder of this machine for the damaged bytes that are replaced. It is made if need be.
	Keep string
	// Limit, if set, wraps each file that is written, and may fail to bound their sum.
	Limit    func(io.Writer) io.Writer
	Progress func(Progress)
}

// Repaired is a file that was put back.
type Repaired struct {
	Path string
	Was  ProblemKind
	From string // the path that gave the content; empty for an empty folder
	Kept string // where its damaged bytes are, if it had any
}

// A Repair is what [Ledger.Repair] did. Its lists are sorted by path.
type Repair struct {
	Repaired   []Repaired
	Intact     int       // files and links that needed nothing
	Consistent int       // those of them that have the paper's DNA
	Bytes      int64     // in the repaired files
	Problems   []Problem // those that are left
	Unnamed    int       // those of them that were not tried, and would be if their files were named
}

// Repair verifies the paths, and puts back each corrupt file; a missing or suspect one only if it is among the
// paths or frozen; and in a copy each that is missing or behind. It takes the content from the tracked folder, a
// copy or a twin, whichever has the signed hash. It replaces no edit, deletes nothing, and writes nothing
// to a site that is not mounted. With an error, the Repair still lists what was put back.
func (l *Ledger) Repair(ctx context.Context, paths []string, options RepairOptions) (*Repair, error) {
	r := &repairer{options: options, result: new(Repair)}
	if options.Keep == "" {
		return r.result, errors.New("no folder was given to keep damaged bytes in")
	}
	var err error
	if r.pass, err = l.plan(ctx, paths, VerifyOptions{Scheme: Paper, Progress: options.Progress}); err != nil {
		return r.result, err
	}
	r.pass.skipUnmounted = true
	if err := r.pass.read(ctx); err != nil {
		return r.result, err
	}
	if err := r.prepare(ctx); err != nil {
		return r.result, err
	}
	stopped := r.mend(ctx)
	found, err := r.pass.conclude(true)
	r.result.Intact, r.result.Consistent, r.result.Problems = found.Intact, found.Consistent, found.Problems
	slices.SortFunc(r.result.Repaired, func(a, b Repaired) int { return cmp.Compare(a.Path, b.Path) })
	return r.result, cmp.Or(stopped, err)
}

// A repairer is one call of Repair.
type repairer struct {
	options RepairOptions
	pass    *pass
	faults  []*fault
	result  *Repair
}

// A fault is a problem that is to be mended.
type fault struct {
	mend.Job
	part    *part
	problem Problem
	node    *history.Node
}

// prepare takes the problems that may be mended out of their parts, and finds their sources and times.
func (r *repairer) prepare(ctx context.Context) error {
	h := r.pass.history
	for _, pt := range r.pass.reached() {
		sortProblems(pt.problems)
		named := r.namedIn(pt)
		pt.problems = slices.DeleteFunc(pt.problems, func(p Problem) bool {
			f := &fault{part: pt, problem: p, node: r.pass.ledger.nodeIn(h, pt.site, p.Path)}
			meant := named(f.node)
			if found, ok := r.pass.differing[p.Path]; ok {
				f.node = found.node // that of the old name, if its folder was renamed
			}
			if !r.mends(f, meant) {
				if r.mends(f, true) {
					r.result.Unnamed++
				}
				return false
			}
			r.faults = append(r.faults, f)
			return true
		})
	}
	if len(r.faults) == 0 {
		return nil
	}
	// Nothing is written that could not be signed afterwards.
	if err := h.Commit((*history.Batch).Begin); err != nil {
		return err
	}
	for _, f := range r.faults {
		f.Top, f.Name, f.Version = f.part.root(), rebase(f.problem.Path, f.part.root(), "."), f.node.Current()
		if found, ok := r.pass.differing[f.problem.Path]; ok {
			f.Old, f.KeepOld = &found.Content, f.problem.Kind != Behind
		}
		f.Sources = r.sourcesOf(f)
	}
	return cmp.Or(ctx.Err(), h.View(r.findTimes))
}

// namedIn returns a test for the files that the user has named, alone or by a folder that is gone as a whole.
func (r *repairer) namedIn(pt *part) func(*history.Node) bool {
	named := map[*history.Node]bool{}
	for _, n := range pt.given {
		_, err := r.pass.ledger.config.Files.Lstat(pt.pathOf(n))
		_, differs := r.pass.differing[pt.pathOf(n)]
		named[n] = differs || !n.IsFolder() && n.Current() != nil || errors.Is(err, fs.ErrNotExist)
	}
	return func(n *history.Node) bool {
		for n != nil && !named[n] {
			n = n.Parent
		}
		return n != nil
	}
}

// mends holds the rules for which problems a repair mends.
func (r *repairer) mends(f *fault, named bool) bool {
	v, inCopy := f.node.Current(), f.part.replica != nil
	if v == nil || files.Within(r.pass.ledger.config.Workspace, f.problem.Path) {
		return false
	}
	meant := named || r.pass.history.Frozen(f.node)
	found, differs := r.pass.differing[f.problem.Path]
	if differs && found.kind != v.Kind {
		return false
	}
	switch f.problem.Kind {
	case Missing:
		return (meant || inCopy) && !f.node.TracksChildren()
	case Behind:
		return differs
	case Suspect:
		return differs && meant && v.Kind == File
	case Corrupt:
		// A file stays corrupt however it is written to. One with a new time and other bytes may be an edit.
		return differs && (meant || found.notes.SameTime(found.Modified) || r.pass.history.FirstDamage(v) == found.Hash)
	}
	return false
}

// sourcesOf returns the file's path in the tracked folder and in each copy, and then the paths
// that it had before it was renamed, since a copy may not have followed. Its own is left out.
func (r *repairer) sourcesOf(f *fault) (sources []string) {
	h := r.pass.history
	if f.part.replica != nil {
		sources = append(sources, f.node.Path)
	}
	places := []*history.Node{r.pass.ledger.nodeIn(h, f.part.site, f.problem.Path)}
	for v := f.Version; v != nil; v = v.Previous() {
		if folder := h.Folder(v.TrackedFolder); folder != nil && !slices.Contains(places, folder.Descend(v.Name)) {
			places = append(places, folder.Descend(v.Name))
		}
	}
	for _, n := range places {
		for _, s := range r.pass.sites {
			if s.replica != nil && n.Within(s.top) && s.pathOf(n) != f.problem.Path {
				sources = append(sources, s.pathOf(n))
			}
		}
	}
	return sources
}

// findTimes gives each file the time that it had in its site with this content, or else in the tracked folder.
func (r *repairer) findTimes(tx *bolt.Tx) error {
	store := notes.In(tx)
	for _, f := range r.faults {
		original, _ := store.File(f.Version)
		f.Modified = original.Modified
		if f.part.replica != nil {
			if noted := store.Copy(f.part.replica.Number, f.Version); noted.Version == f.Version.Position {
				f.Modified = noted.Modified
			}
		}
	}
	return nil
}

// mend does the work, and gives back to the parts the problems that are left.
func (r *repairer) mend(ctx context.Context) error {
	l := r.pass.ledger
	for _, folder := range slices.Compact(r.pass.leftovers) {
		mend.RemoveLeftovers(l.config.Files, folder)
	}
	mender := mend.Mender{
		Files: l.config.Files, Keep: r.options.Keep, Limit: r.options.Limit, Progress: r.options.Progress,
	}
	if mender.Limit == nil {
		mender.Limit = func(file io.Writer) io.Writer { return file }
	}
	jobs := make([]*mend.Job, len(r.faults))
	for i, f := range r.faults {
		jobs[i] = &f.Job
	}
	err := mender.Run(ctx, jobs)
	if err == nil {
		if jobs, err = r.tryTwins(ctx, jobs); err == nil {
			err = mender.Run(ctx, jobs)
		}
	}
	for _, f := range r.faults {
		if f.Done {
			r.mended(f)
			continue
		}
		if f.Err != nil {
			f.problem.Detail = "it was not repaired: " + unreadable("", f.Err).Detail
		}
		f.part.problems = append(f.part.problems, f.problem)
	}
	return err
}

// tryTwins returns the jobs that found no source, each with other tracked files that have its content.
func (r *repairer) tryTwins(ctx context.Context, jobs []*mend.Job) ([]*mend.Job, error) {
	jobs = slices.DeleteFunc(jobs, func(j *mend.Job) bool { return !errors.Is(j.Err, mend.ErrNoSource) })
	if len(jobs) == 0 {
		return nil, nil
	}
	sizes, twins := map[int64]bool{}, map[Hash][]string{}
	for _, j := range jobs {
		sizes[j.Version.Size] = true
	}
	alike, err := r.pass.history.FilesOfSize(ctx, sizes)
	for _, v := range alike {
		if len(twins[v.Hash]) <= maxTwins {
			twins[v.Hash] = append(twins[v.Hash], v.Path)
		}
	}
	for _, j := range jobs {
		itself := func(path string) bool { return path == j.Version.Path }
		j.Sources = slices.DeleteFunc(slices.Clone(twins[j.Version.Hash]), itself)
	}
	return jobs, err
}

// mended lists a file that was put back, and notes that it is intact.
func (r *repairer) mended(f *fault) {
	done := Repaired{f.problem.Path, f.problem.Kind, f.From, f.Kept}
	f.part.repaired, r.result.Repaired = append(f.part.repaired, done), append(r.result.Repaired, done)
	if f.Version.Kind == Folder {
		return
	}
	f.part.bytes, r.result.Bytes = f.part.bytes+f.Version.Size, r.result.Bytes+f.Version.Size
	stamp := notes.Stamp{Modified: f.Modified, Read: r.pass.ledger.config.Now().UnixNano()}
	if f.part.copy != nil {
		f.part.copy.note(f.Version, f.Version, stamp)
		f.part.copy.hasFiles = true
		return
	}
	in := r.pass.inspection
	in.checks = append(in.checks, versionCheck{f.Version, notes.Check{At: stamp.Read, Modified: stamp.Modified}})
	hold := in.holds[f.Version.Position]
	if found, ok := r.pass.differing[f.problem.Path]; ok && found.verdict.Version == f.Version {
		hold = found.verdict
	}
	if hold.Version != nil {
		hold.Lifted = true
		in.newHolds = append(in.newHolds, hold)
	}
}
