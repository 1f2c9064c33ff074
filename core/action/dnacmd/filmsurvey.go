package dnacmd

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
)

// A survey is what a command has read, signed and mended, from which a few files are chosen for its film.
type survey struct {
	step     action.Setting
	checked  Scope
	signed   []Step
	problems []Problem
	held     bool // the problems are those of a recording
	mends    bool // it is a repair, whose copies are shown whether or not it needed them
	repaired []Restored

	roots []provenance.Root
}

// film falls back on the result's table if a problem is not that of one file, since a row would then claim too much.
func (s survey) film(ctx context.Context, result action.Result) (film.Film, error) {
	ofOneFile := []provenance.ProblemKind{
		provenance.Changed, provenance.Corrupt, provenance.Suspect, provenance.Missing, provenance.New,
		provenance.Behind,
	}
	if slices.ContainsFunc(s.problems, func(p Problem) bool { return !slices.Contains(ofOneFile, p.Kind) }) {
		return still(s.step, result), nil
	}
	ledger := OpenLedger(s.step.Env)
	var err error
	if s.roots, err = ledger.Roots(ctx); err != nil {
		return film.Film{}, err
	}
	versions, err := s.versions(ctx, ledger)
	if err != nil {
		return film.Film{}, err
	}
	troubled := map[string]bool{}
	for _, name := range slices.Concat(each(s.problems, Problem.Path), each(s.repaired, Restored.Path)) {
		path := s.original(name)
		if _, known := versions[path]; !known {
			versions[path] = nil
		}
		troubled[path] = true
	}
	if len(versions) == 0 {
		return still(s.step, result), nil
	}
	chosen := slices.Sorted(maps.Keys(troubled))
	for _, path := range slices.Sorted(maps.Keys(versions)) {
		if len(chosen) < stage.MostChecked && !troubled[path] {
			chosen = append(chosen, path)
		}
	}
	chosen = chosen[:min(len(chosen), stage.MostChecked)]
	slices.Sort(chosen)

	check := stage.Check{More: len(versions) - len(chosen)}
	for _, path := range chosen {
		check.Rows = append(check.Rows, s.row(path, versions[path]))
	}
	check.Signers, err = signersOf(s.step.Env)
	return check.Film(), err
}

// versions returns the latest of each file that was checked or signed, by its path in its tracked folder.
func (s survey) versions(ctx context.Context, ledger *provenance.Ledger) (map[string]*provenance.Version, error) {
	versions := map[string]*provenance.Version{}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(each(s.checked, s.original)))) {
		latest, err := ledger.Latest(ctx, path)
		if err != nil && !errors.Is(err, provenance.ErrNotRecorded) {
			return nil, err
		}
		for _, v := range latest {
			if v.Kind != provenance.Folder {
				versions[v.Path] = v
			}
		}
	}
	for _, step := range s.signed {
		if step.Event != provenance.Removed {
			versions[step.Path()] = step.Version
		}
	}
	return versions, nil
}

// moved returns the path that lies under one folder as another does under a second.
func moved(path, from, to string) (string, bool) {
	rest, err := filepath.Rel(from, path)
	return filepath.Join(to, rest), err == nil && files.Within(from, path)
}

// original returns the path in the tracked folder, for one that may be in a copy.
func (s survey) original(path string) string {
	for _, root := range s.roots {
		if original, within := moved(path, root.Path, root.Original); within && root.Path != root.Original {
			return original
		}
	}
	return path
}

// row sets a file beside the copy of it that has most to show.
func (s survey) row(path string, signed *provenance.Version) stage.Checked {
	row := stage.Checked{Signed: signed, Own: s.reading(path, signed)}
	if row.Signs = slices.ContainsFunc(s.signed, func(step Step) bool { return step.Version == signed }); row.Signs {
		row.Own.Unread, row.Own.Hash = false, &signed.Hash
	}
	for _, root := range s.roots {
		twin, within := moved(path, root.Original, root.Path)
		if !within || root.Path == root.Original {
			continue
		}
		r := s.reading(twin, signed)
		if twin == row.Own.MendedBy && r.Unread {
			r.Unread, r.Hash = false, &signed.Hash
		}
		showsMore := row.Copy == nil || r.Problem != "" || row.Copy.Problem == "" && twin == row.Own.MendedBy
		if showsMore && (s.mends || !r.Unread) {
			row.Copy = &r
		}
	}
	return row
}

func (s survey) reading(path string, signed *provenance.Version) stage.Reading {
	r := stage.Reading{File: fileOf(s.step, path)}
	if i := slices.IndexFunc(s.problems, func(p Problem) bool { return p.Path() == path }); i >= 0 {
		p := s.problems[i]
		r.Problem, r.Why, r.Held = p.Kind, cmp.Or(p.Reason, p.Detail), s.held
		return r
	}
	if i := slices.IndexFunc(s.repaired, func(f Restored) bool { return f.Path() == path }); i >= 0 {
		done := s.repaired[i]
		r.Problem, r.MendedBy, r.Mended = done.Was, done.From, stage.File{Path: path, Text: r.Text}
		r.File = stage.File{Path: path, Absent: done.Was == provenance.Missing}
		if done.Kept != "" {
			kept := readFile(files.Host{}, done.Kept) // in the workspace, which the step's files do not reach
			r.Hash, r.Text = kept.Hash, kept.Text
		}
		if r.Text != nil {
			r.Before = r.Mended.Text
		}
		return r
	}
	r.Unread = signed == nil || !s.checked.Covers(path) || r.Absent || r.Hash != nil && *r.Hash != signed.Hash
	if !r.Unread {
		r.Hash = &signed.Hash // a large file is not read again
	}
	return r
}
