package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
)

const restoreLock = "restore.lock"

// ErrHoldsData reports a workspace that a restore would replace.
var ErrHoldsData = errors.New("the workspace holds data")

// RestoreOptions adjusts [Workspace.Restore].
type RestoreOptions struct {
	Force bool      // replace a workspace that holds data
	Now   time.Time // goes into the name under which that one is kept
	// Passphrase is asked if the backup is encrypted.
	Passphrase func() (string, error)
	// Check, if set, can refuse the unpacked workspace before it is put in place.
	Check func(*Workspace) error
}

// Restore makes the workspace what a backup, plain or encrypted, holds. It unpacks and
// checks the whole archive beside the workspace, and then exchanges the two
// folders. kept is where the old workspace now is, if it held data.
func (w *Workspace) Restore(ctx context.Context, archive io.Reader, options RestoreOptions) (contents Contents, kept string, err error) {
	if !options.Force && w.HoldsData() {
		return contents, "", cmp.Or(ctx.Err(), ErrHoldsData)
	}
	if archive, err = decrypted(archive, options.Passphrase); err != nil {
		return contents, "", err
	}
	if err := os.MkdirAll(w.dir, 0o700); err != nil {
		return contents, "", err
	}
	restoring := flock.New(filepath.Join(w.dir, restoreLock))
	if free, err := restoring.TryLock(); !free {
		return contents, "", errors.Join(errors.New("the workspace is locked by another restore"), err)
	}
	defer restoring.Close()

	staged := w.dir + ".restoring"
	if err := os.RemoveAll(staged); err != nil { // left by a restore that was killed
		return contents, "", err
	}
	if contents, err = stage(ctx, staged, archive, options.Check); err == nil {
		kept = unusedName(w.dir + ".before-" + options.Now.UTC().Format(timeInNames))
		err = w.replace(staged, kept, restoring)
	}
	if err != nil {
		return Contents{}, "", errors.Join(err, os.RemoveAll(staged))
	}
	// Asked again, since another command may have stored something meanwhile.
	if old, err := At(kept); err == nil && !old.HoldsData() && os.RemoveAll(kept) == nil {
		kept = ""
	}
	return contents, kept, nil
}

// stage unpacks an archive into a new folder and checks what came out.
func stage(ctx context.Context, dir string, archive io.Reader, check func(*Workspace) error) (Contents, error) {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return Contents{}, err
	}
	contents, err := unpack(dir, input.Cancellable(ctx, archive))
	if err != nil {
		return contents, err
	}
	staged, err := At(dir)
	if err != nil {
		return contents, err
	}
	if _, err := os.Stat(staged.db.Path()); err != nil {
		return contents, fmt.Errorf("%w (it has no database)", ErrDamagedBackup)
	}
	if err := staged.db.Check(); err != nil {
		return contents, refusedDatabase(err)
	}
	if check != nil {
		err = check(staged)
	}
	if err == nil {
		err = ctx.Err()
	}
	return contents, err
}

const timeInNames = "20060102-150405"

func unusedName(wanted string) string {
	name := wanted
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d", wanted, n)
	}
}

// replace puts staged in the workspace's place and the workspace at kept. If it
// fails, both are where they were.
func (w *Workspace) replace(staged, kept string, restoring *flock.Flock) error {
	editing, err := w.lockFiles()
	if err != nil {
		return err
	}
	defer editing.Close()
	release, err := w.db.Hold()
	if err != nil {
		return fmt.Errorf("locking the workspace: %w", err)
	}
	defer release()
	defer files.SyncFolder(files.Host{}, filepath.Dir(w.dir))

	// The old workspace must never bear the staging name, which the next restore clears.
	if err := os.Rename(staged, kept); err != nil {
		return err
	}
	if exchange(kept, w.dir) == nil {
		return nil
	}
	if err := os.Rename(kept, staged); err != nil {
		return err
	}
	// Without an exchange it takes two steps, and Windows moves no folder with a file open.
	release()
	_, _ = editing.Close(), restoring.Close()
	if err := os.Rename(w.dir, kept); err != nil {
		return err
	}
	if err := os.Rename(staged, w.dir); err != nil {
		return errors.Join(err, os.Rename(kept, w.dir))
	}
	return nil
}
