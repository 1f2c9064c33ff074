package dnacmd

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"os"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
)

// largestFilmed bounds a file that is read again for a film.
const largestFilmed = 64 << 10

// Film implements [action.Filmed].
func (r *Recorded) Film(ctx context.Context, step action.Setting) (film.Film, error) {
	if r.DryRun || len(r.Renamed) > 0 {
		return still(step, r), nil
	}
	if len(r.Files) == 1 && len(r.Problems) == 0 && len(r.Files[0].Version.Parents) > 0 {
		return r.Files[0].film(step), nil
	}
	s := survey{step: step, signed: r.Files, problems: r.Problems, held: true}
	for _, p := range r.Problems[:min(len(r.Problems), stage.MostChecked)] {
		s.checked = append(s.checked, p.Path())
	}
	return s.film(ctx, r)
}

// Film implements [action.Filmed].
func (e *Extracted) Film(_ context.Context, step action.Setting) (film.Film, error) {
	return e.film(step), nil
}

func (s Step) film(step action.Setting) film.Film {
	return stage.RecordFilm(s.numbered(), textsOf(step, s.Version, s.Version.Parents[0]))
}

// Film implements [action.Filmed].
func (h *History) Film(_ context.Context, step action.Setting) (film.Film, error) {
	signers, err := signersOf(step.Env)
	return stage.LogFilm(h.Latest().Version.Chain().Versions, signers), err
}

// Film implements [action.Filmed].
func (k *Kinship) Film(_ context.Context, step action.Setting) (film.Film, error) {
	return stage.LineageFilm(k.Lineage, textsOf(step, k.Lineage.A.Version, k.Lineage.B.Version)), nil
}

// Film implements [action.Filmed]. It shows the forgery that was written.
func (f *Forged) Film(_ context.Context, step action.Setting) (film.Film, error) {
	signers, err := signersOf(step.Env)
	attempt := stage.Attempt{Latest: f.written().latest, Passed: f.written().OK}
	return stage.ForgeryFilm(attempt, f.truth, fileOf(step, resolve(step.Env, f.Path())), signers), err
}

// Film implements [action.Filmed].
func (a *Audited) Film(ctx context.Context, step action.Setting) (film.Film, error) {
	if a.Hash == "" {
		return still(step, a), nil
	}
	chain, err := OpenLedger(step.Env, a.Path()).Log(ctx, a.Path())
	if err != nil {
		return film.Film{}, err
	}
	return stage.Audit{Marks: a.Marks, File: fileOf(step, a.Path()), Metadata: chain.Latest().Metadata}.Film(), nil
}

// Film implements [action.Filmed].
func (v *Verified) Film(ctx context.Context, step action.Setting) (film.Film, error) {
	return v.filmFor(ctx, step, v)
}

// filmFor films a pass that has read every file against the ledger. For any other it shows the result's table.
func (v *Verified) filmFor(ctx context.Context, step action.Setting, result action.Result) (film.Film, error) {
	if v.Basis != ByLedger && v.Basis != ByReceipt || v.Recent > 0 {
		return still(step, result), nil
	}
	s := survey{step: step, problems: v.Problems}
	for _, check := range v.Checks {
		s.checked = append(s.checked, each(check.Checked, Name.Path)...)
	}
	return s.film(ctx, result)
}

// Film implements [action.Filmed].
func (r *Replicas) Film(ctx context.Context, step action.Setting) (film.Film, error) {
	if r.FirstPass == nil {
		return still(step, r), nil
	}
	return r.FirstPass.filmFor(ctx, step, r)
}

// Film implements [action.Filmed].
func (r *Repaired) Film(ctx context.Context, step action.Setting) (film.Film, error) {
	return survey{step: step, checked: r.Scope, problems: r.Problems, mends: true, repaired: r.Files}.film(ctx, r)
}

func still(step action.Setting, result action.Result) film.Film {
	return view.Still(step.Action.Title(), result.View())
}

func signersOf(env *action.Env) (stage.Signers, error) {
	trusted, err := OpenLedger(env).Trusted()
	return stage.SignersOf(trusted), err
}

// fileOf reads a small file as it is now, with what the step has just done to it.
func fileOf(step action.Setting, path string) stage.File {
	f := readFile(step.Env.Files, path)
	for _, edit := range step.Edits {
		if resolve(step.Env, edit.Path) == path && edit.Before != "" {
			f.Before, f.Rotted = showable([]byte(edit.Before)), edit.Rot
		}
	}
	return f
}

// readFile leaves unknown what it cannot read, of which the result has said enough.
func readFile(sys files.System, path string) stage.File {
	f := stage.File{Path: path}
	info, err := sys.Lstat(path)
	if f.Absent = errors.Is(err, os.ErrNotExist); err != nil || !info.Mode().IsRegular() || info.Size() > largestFilmed {
		return f
	}
	file, err := sys.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return f
	}
	defer file.Close()
	if content, err := io.ReadAll(io.LimitReader(file, largestFilmed)); err == nil {
		f.Hash, f.Text = new(provenance.Hash(sha256.Sum256(content))), showable(content)
	}
	return f
}

// showable withholds a text that holds a private key, which could not be recognised once it is cut into lines.
func showable(content []byte) []byte {
	if text := string(content); mask.PrivateKeys(text) != text {
		return nil
	}
	return content
}

// textsOf returns what the versions' files hold now, and held before the step wrote them.
func textsOf(step action.Setting, versions ...*provenance.Version) stage.Texts {
	texts := stage.Texts{}
	for _, v := range versions {
		f := fileOf(step, v.Path)
		for _, text := range [][]byte{f.Text, f.Before} {
			if text != nil {
				texts.Add(text)
			}
		}
	}
	return texts
}
