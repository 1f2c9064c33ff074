package dnacmd

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// A plannedSidecar says which file's sidecar goes where.
type plannedSidecar struct{ of, out string }

// sidecars writes a file's sidecar, or for a folder a tree of the same shape
// with one for each file, and counts them. A name that is taken stops it
// before it has written any.
func (e *Export) sidecars(ctx context.Context, env *action.Env, ledger *provenance.Ledger) (int, error) {
	plan, err := e.planSidecars(ctx, env, ledger)
	if err != nil {
		return 0, err
	}
	for _, p := range plan {
		if err := checkReplaceable(ctx, env, ledger, p.out); err != nil {
			return 0, err
		}
		if _, err := env.Files.Lstat(p.out); err == nil && !e.Force {
			return 0, fmt.Errorf("%s: %w; give --force to replace it", p.out, fs.ErrExist)
		}
	}
	for i, p := range plan {
		env.Progress("Writing sidecars", int64(i), int64(len(plan)))
		if err := e.saveSidecar(ctx, env, ledger, p); err != nil {
			return 0, err
		}
	}
	return len(plan), nil
}

func (e *Export) planSidecars(ctx context.Context, env *action.Env, ledger *provenance.Ledger) ([]plannedSidecar, error) {
	latest, err := ledger.Latest(ctx, e.Path)
	if err != nil {
		return nil, err
	}
	chain, err := ledger.Log(ctx, e.Path)
	folder := resolve(env, []string{e.Path})[0]
	if err == nil {
		folder = chain.Latest().Path
	}
	if len(latest) == 0 || latest[0].Path == folder && latest[0].Kind != provenance.Folder {
		return []plannedSidecar{{e.Path, e.Out}}, nil
	}
	var plan []plannedSidecar
	for _, v := range latest {
		name, err := filepath.Rel(folder, v.Path)
		if err != nil {
			return nil, err
		}
		if v.Kind != provenance.Folder {
			plan = append(plan, plannedSidecar{v.Path, filepath.Join(e.Out, name+provenance.SidecarSuffix)})
		}
	}
	if len(plan) == 0 {
		return nil, fmt.Errorf("%s: it holds no recorded file", e.Path)
	}
	return plan, nil
}

func (e *Export) saveSidecar(ctx context.Context, env *action.Env, ledger *provenance.Ledger, p plannedSidecar) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	sidecar, err := ledger.Sidecar(ctx, p.of)
	if err != nil {
		return err
	}
	text, err := sidecar.XML()
	if err != nil {
		return fmt.Errorf("%s: %w", p.of, err)
	}
	if p.out != e.Out {
		if err := env.Files.MkdirAll(filepath.Dir(p.out), 0o777); err != nil {
			return err
		}
	}
	return files.SaveBytes(env.Files, p.out, files.SaveOptions{Overwrite: e.Force}, text)
}
