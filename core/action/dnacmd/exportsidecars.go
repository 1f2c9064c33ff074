package dnacmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// sidecarWriters is well above the number of cores, since a file that replaces
// another waits for the disk, which can then sync many at once.
const sidecarWriters = 32

// sidecars writes a file's sidecar, or for a folder a tree of the same shape
// with one for each file and the folder's listing. It counts into done.
func (e *Export) sidecars(ctx context.Context, env *action.Env, ledger *provenance.Ledger, done *Exported) error {
	latest, err := ledger.Latest(ctx, e.Path)
	if err != nil {
		return err
	}
	folder := resolve(env, e.Path)
	if chain, err := ledger.Log(ctx, e.Path); err == nil {
		folder = chain.Latest().Path // as the ledger spells it
	}
	isFolder := func(v *provenance.Version) bool { return v.Kind == provenance.Folder }
	if len(latest) == 0 || latest[0].Path == folder && !isFolder(latest[0]) {
		done.Files = 1
		return e.oneSidecar(ctx, env, ledger)
	}
	if latest = slices.DeleteFunc(latest, isFolder); len(latest) == 0 {
		return fmt.Errorf("%s: it holds no recorded file", e.Path)
	}
	outs := make([]string, len(latest))
	for i, v := range latest {
		name, err := filepath.Rel(folder, v.Path)
		if err != nil {
			return err
		}
		outs[i] = filepath.Join(e.Out, name+provenance.SidecarSuffix)
	}
	done.Files = len(outs)
	if err := e.checkFree(env, outs...); err != nil {
		return err
	}
	// The listing goes first, so that an export which is cut short cannot pass as complete.
	if err := e.saveListing(ctx, env, ledger, done); err != nil {
		return err
	}
	return e.saveSidecars(ctx, env, ledger, latest, outs)
}

func (e *Export) saveListing(ctx context.Context, env *action.Env, ledger *provenance.Ledger, done *Exported) error {
	listing, err := ledger.Listing(ctx, e.Path)
	if errors.Is(err, provenance.ErrNoListing) {
		done.NoListing = err.Error()
		return nil
	}
	if err != nil {
		return err
	}
	done.Listing = filepath.Join(e.Out, provenance.ListingName)
	if err := e.checkFree(env, done.Listing); err != nil {
		return err
	}
	if err := env.Files.MkdirAll(e.Out, 0o777); err != nil {
		return err
	}
	return files.SaveBytes(env.Files, done.Listing, files.SaveOptions{Overwrite: e.Force}, listing)
}

func (e *Export) oneSidecar(ctx context.Context, env *action.Env, ledger *provenance.Ledger) error {
	sidecar, err := ledger.Sidecar(ctx, e.Path)
	if err != nil {
		return err
	}
	return saveSidecar(env, sidecar, e.Out, files.SaveOptions{Overwrite: e.Force})
}

// checkFree lets a name that is taken stop an export before it has written anything.
func (e *Export) checkFree(env *action.Env, outs ...string) error {
	for _, out := range outs {
		if err := env.Files.CheckSave(out, files.SaveOptions{Overwrite: e.Force}); err != nil {
			return err
		}
		if _, err := env.Files.Lstat(out); err == nil && !e.Force {
			return fmt.Errorf("%s: %w", out, files.ErrTaken)
		}
	}
	return nil
}

// saveSidecars writes the sidecar of versions[i] to outs[i].
func (e *Export) saveSidecars(
	ctx context.Context, env *action.Env, ledger *provenance.Ledger, versions []*provenance.Version, outs []string,
) error {
	folders := make([]string, len(outs))
	for i, out := range outs {
		folders[i] = filepath.Dir(out)
	}
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		if err := env.Files.MkdirAll(folder, 0o777); err != nil {
			return err
		}
		defer files.SyncFolder(env.Files, folder) // once all its files are in
	}
	top, err := files.Open(env.Files, e.Out)
	if err != nil {
		return err
	}
	defer top.Close()
	options := files.SaveOptions{Overwrite: e.Force, Among: files.NewSyncer(top, len(outs))}
	defer options.Among.Stop()
	writers, ctx := errgroup.WithContext(ctx)
	writers.SetLimit(sidecarWriters)
	err = ledger.EachSidecar(ctx, versions, func(i int, sidecar *provenance.Sidecar) error {
		env.Progress("Writing sidecars", int64(i), int64(len(outs)))
		writers.Go(func() error { return saveSidecar(env, sidecar, outs[i], options) })
		return ctx.Err()
	})
	return cmp.Or(writers.Wait(), err, options.Among.Sync())
}

func saveSidecar(env *action.Env, sidecar *provenance.Sidecar, out string, options files.SaveOptions) error {
	text, err := sidecar.XML()
	if err != nil {
		return fmt.Errorf("%s: %w", sidecar.Latest().Path, err)
	}
	return files.SaveBytes(env.Files, out, options, text)
}
