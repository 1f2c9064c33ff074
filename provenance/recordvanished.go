package provenance

import (
	"context"

	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// noteVanished tells the lookalikes of tracked files that are gone.
func (r *recorder) noteVanished(gone []spot) error {
	if len(gone) == 0 {
		return nil
	}
	entries := make([]entry, len(gone))
	for i, at := range gone {
		entries[i].spot = at
	}
	if _, err := r.ledger.inspect(r.history, entries); err != nil {
		return err
	}
	for i := range entries {
		r.lookalikes.vanish(&entries[i])
	}
	return nil
}

// unsurveyed returns, by size, those of some tracked files that are beyond the paths that were given.
// A new file may be one of them, moved.
func unsurveyed(tracked []*Version, s *survey) map[int64][]*Version {
	if len(tracked) == 0 {
		return nil
	}
	surveyed := make(map[*Version]bool, len(s.gone))
	for _, at := range s.gone {
		surveyed[at.base] = true
	}
	for i := range s.files {
		if v := s.files[i].base; v != nil {
			surveyed[v] = true
		}
	}
	bySize := map[int64][]*Version{}
	for _, v := range tracked {
		if !surveyed[v] {
			bySize[v.Size] = append(bySize[v.Size], v)
		}
	}
	return bySize
}

// seekVanished looks for the unsurveyed files that have the size of a new one, each only once.
func (r *recorder) seekVanished(readings []reading) error {
	var gone []spot
	for _, found := range readings {
		if found.base != nil || !found.read {
			continue
		}
		for _, v := range r.elsewhere[found.Size] {
			if _, err := r.ledger.config.Files.Lstat(v.Path); scan.Absent(err) {
				gone = append(gone, spot{node: r.history.Node(v.Path), base: v})
			}
		}
		delete(r.elsewhere, found.Size)
	}
	return r.noteVanished(gone)
}

// checkParents reads the named parents. It reports false if one is held, since a
// copy of it would be signed as an edit of the recorded content.
func (r *recorder) checkParents(ctx context.Context) (sound bool, err error) {
	if r.options.Accept || len(r.from) == 0 { // the children are all named, so Accept vouches for them
		return true, nil
	}
	parents := make([]entry, len(r.from))
	for i, v := range r.from {
		n, onDisk := r.ledger.match(r.history, v.Path)
		parents[i] = entry{spot: spot{node: n, base: v}, path: onDisk, kind: v.Kind}
	}
	in, readings, err := r.ledger.inspectFiles(ctx, r.history, parents, nil, r.ledger.readTracked)
	if err != nil {
		return false, err
	}
	sound = true
	for _, found := range readings {
		if scan.Absent(found.err) {
			r.lookalikes.vanish(found.entry)
		} else if found.isHeld() {
			r.result.Problems, sound = append(r.result.Problems, found.heldProblem()), false
		}
	}
	return sound, in.save()
}

// keepLookalike sets a file aside that may be a vanished one gone bad, and reports whether it did.
func (r *recorder) keepLookalike(found reading) bool {
	if !found.read || found.kind != File || found.holds(found.last()) {
		return false
	}
	return !r.lookalikes.found(found.Hash) && !r.accepts(found.entry) && r.lookalikes.keep(found)
}

// judgeLookalikes gives those that were set aside their verdicts, once every file has been read.
func (r *recorder) judgeLookalikes() []reading {
	held, innocent := r.lookalikes.judge()
	for _, found := range held {
		r.inspection.addHold(found.verdict)
	}
	return append(held, r.judge(innocent)...)
}
