package provenance

import (
	"context"
	"math"
	"slices"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/rename"
)

// A RenamedFolder is one event of a [Recording]. Each object in the folder got a
// version with its new path and its recorded content, and those are not listed.
type RenamedFolder struct {
	Version *Version // the folder's own, whose parent has the old path
	Files   int      // and links
}

// surveyRenamed signs the renaming of folders, and returns the survey of the paths after that.
// What else has happened in such a folder is then judged as if it had always had its new name.
func (r *recorder) surveyRenamed(ctx context.Context, paths []string) (*survey, error) {
	s, err := r.ledger.survey(ctx, r.history, paths)
	if err != nil {
		return nil, err
	}
	if err := r.prepare(s); err != nil {
		return nil, err
	}
	steps, err := r.ledger.planRenames(ctx, r.history, s, r.options.Progress)
	if len(steps) == 0 {
		return s, err
	}
	free, held := r.splitRenames(s, steps)
	if len(free) > 0 {
		if err := r.recordRenames(ctx, s, free); err != nil {
			return nil, err
		}
		before := s
		if s, err = r.ledger.survey(ctx, r.history, paths); err != nil {
			return nil, err
		}
		s.keepDeserted(before)
	}
	r.leaveOut(s, held)
	return s, nil
}

// splitRenames holds back the renamings that break a freeze, unless the user accepts the new folder by name,
// and those that are not approved.
func (r *recorder) splitRenames(s *survey, steps []rename.Step) (free, held []rename.Step) {
	refused, accepted := map[rename.Folder]bool{}, map[*history.Node]bool{}
	for _, step := range slices.Backward(steps) {
		accepted[step.To] = r.options.Accept && (s.named[step.To] || accepted[step.To.Parent])
		if step.Last() {
			frozen := breaksFreeze(r.history, step.Folder) && !accepted[step.To]
			refused[step.Folder] = frozen || !r.options.approves(step.To.Path, Hash{})
		}
	}
	for _, step := range steps {
		if refused[step.Folder] {
			held = append(held, step)
		} else {
			free = append(free, step)
		}
	}
	return free, held
}

// keepDeserted spares a folder that a renaming has emptied from being missing.
func (s *survey) keepDeserted(before *survey) {
	deserted := map[ID]bool{}
	for _, at := range before.deserted {
		deserted[at.base.Object] = true
	}
	s.gone = slices.DeleteFunc(s.gone, func(at spot) bool {
		if deserted[at.base.Object] {
			s.deserted = append(s.deserted, at)
		}
		return deserted[at.base.Object]
	})
}

// leaveOut reports the renamings that are held back, and drops all that is in those folders.
func (r *recorder) leaveOut(s *survey, held []rename.Step) {
	folders := map[*history.Node]bool{}
	for _, step := range held {
		if !step.Last() {
			continue
		}
		folders[step.To] = true
		if p := renameProblem(r.history, step.Folder); p.Kind == Moved {
			r.result.Left = append(r.result.Left, p)
		} else {
			s.problems = append(s.problems, p)
		}
	}
	inside := func(e entry) bool { return atOrUnder(folders, e.node) }
	s.files, s.folders = slices.DeleteFunc(s.files, inside), slices.DeleteFunc(s.folders, inside)
	s.forget(held)
}

// recordRenames signs a folder after all that it held, so a record that is cut short finds the rest of it again.
func (r *recorder) recordRenames(ctx context.Context, s *survey, steps []rename.Step) error {
	homes, bases, files := map[*history.Node]*history.Node{}, map[*history.Node]*Version{}, map[rename.Folder]int{}
	for _, e := range s.folders {
		homes[e.node] = e.home
	}
	for _, at := range slices.Concat(s.gone, s.deserted) {
		bases[at.node] = at.base
	}
	for batch := range slices.Chunk(steps, batchSize) {
		var renamed []RenamedFolder
		err := r.commit(ctx, func(b *history.Batch) (added []*Version, err error) {
			for _, step := range batch {
				base := bases[step.From]
				if base == nil || step.From.Current() != base || step.To.Current() != nil {
					continue // another recorder has seen it since
				}
				v, err := r.addRename(b, step, homes[step.Folder.To])
				if err != nil {
					return nil, err
				}
				if v.Kind != Folder {
					files[step.Folder]++
				} else if step.Last() {
					added, renamed = append(added, v), append(renamed, RenamedFolder{v, files[step.Folder]})
				}
			}
			return added, nil
		})
		if err != nil {
			return err
		}
		r.result.Renamed = append(r.result.Renamed, renamed...)
	}
	return nil
}

// addRename signs one step.
func (r *recorder) addRename(b *history.Batch, step rename.Step, home *history.Node) (*Version, error) {
	base := step.From.Current()
	v := RecordOptions{}.draftRename(base, step.To, contentOf(base))
	if base.Kind == Folder {
		// A subfolder may have been renamed too, or moved out.
		children := step.To.Listing(math.MaxInt64)
		if v = (RecordOptions{}).draftRename(base, step.To, listingContent(children)); v.Hash != base.Hash {
			v.ContentDigit = change.Fields(step.From.Listing(base.Position), children)
		}
	}
	if err := b.Add(v, step.To, home); err != nil {
		return nil, err
	}
	r.signed[step.From], r.signed[step.To] = true, true
	if err := b.CarryHolds(v, false); err != nil {
		return nil, err
	}
	if v.Kind == Folder {
		if err := b.CarryReplicas(v); err != nil {
			return nil, err
		}
	}
	if step.Last() {
		return v, b.CarryFreezes(v)
	}
	return v, nil
}
