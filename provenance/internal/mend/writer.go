package mend

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// errBadSource says that a place cannot be read, or has other content. The next may do.
var errBadSource = errors.New("it does not have the signed content")

// A writer does one job after another. It keeps their folder open, and that of their source.
type writer struct {
	Mender
	disk           *disk
	target, source openFolder
	covered        bool // the disk's sync takes in the target; else the writer syncs it, and each file
	buffer         []byte
}

type openFolder struct {
	*os.Root
	name string
}

// enter opens another folder, unless this is the one.
func (f *openFolder) enter(name string, open func(string) (*os.Root, error)) (err error) {
	if f.Root == nil || f.name != name {
		f.close()
		f.name = name
		f.Root, err = open(name)
	}
	return err
}

func (f *openFolder) close() {
	if f.Root != nil {
		_ = f.Close()
		f.Root = nil
	}
}

func (w *writer) close() {
	w.source.close()
	w.leaveTarget()
}

func (w *writer) leaveTarget() {
	if w.target.Root != nil && !w.covered {
		files.SyncFolder(files.Sandbox{Root: w.target.Root}, ".")
	}
	w.target.close()
}

// enterTarget opens the folder of a job. If that is missing, it is made like the source's.
func (w *writer) enterTarget(j *Job, source string) error {
	if j.inNewFolder && w.target.name != filepath.Dir(j.at) { // finish will not come back to sync it
		w.leaveTarget()
	}
	return w.target.enter(filepath.Dir(j.at), func(name string) (*os.Root, error) {
		if err := w.disk.makeFolder(name, filepath.Dir(source)); err != nil {
			return nil, err
		}
		folder, err := w.disk.top.OpenRoot(name)
		w.covered = err == nil && w.disk.Covers(folder.Stat("."))
		return folder, err
	})
}

// stage puts the content beside its path, and keeps the old bytes. An empty folder it simply makes.
func (w *writer) stage(ctx context.Context, j *Job) error {
	if j.Version.Kind == record.Folder {
		err := w.disk.makeFolder(j.at, j.Version.Path)
		if j.Done = err == nil && !j.inNewFolder; err == nil && j.inNewFolder {
			j.staged = filepath.Base(j.at)
		}
		return err
	}
	for _, source := range j.Sources {
		for _, spelling := range scan.Spellings(source) {
			switch err := w.stageFrom(ctx, j, spelling); {
			case errors.Is(err, errBadSource):
				continue
			case err != nil:
				return err
			}
			j.From = spelling
			return w.keepOld(ctx, j)
		}
	}
	return ErrNoSource
}

func (w *writer) stageFrom(ctx context.Context, j *Job, source string) error {
	if err := w.source.enter(filepath.Dir(source), w.Files.OpenRoot); err != nil {
		return errBadSource
	}
	staged := filepath.Base(j.at)
	if !j.inNewFolder {
		staged = files.UnfinishedName()
	}
	var err error
	if j.Version.Kind == record.Link {
		err = w.copyLink(j, source, staged)
	} else {
		err = w.copyFile(ctx, j, source, staged)
	}
	if err == nil {
		j.staged = staged
	}
	return err
}

func (w *writer) copyLink(j *Job, source, staged string) error {
	target, err := w.source.Readlink(filepath.Base(source))
	if err != nil || sha256.Sum256([]byte(target)) != j.Version.Hash {
		return errBadSource
	}
	if err := w.enterTarget(j, source); err != nil {
		return err
	}
	return w.target.Symlink(target, staged)
}

func (w *writer) copyFile(ctx context.Context, j *Job, source, staged string) (err error) {
	from, err := w.source.OpenFile(filepath.Base(source), scan.OpenFlags, 0)
	if err != nil {
		return errBadSource
	}
	defer from.Close()
	info, err := from.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() != j.Version.Size {
		return errBadSource
	}
	if err := w.enterTarget(j, source); err != nil {
		return err
	}
	to, err := w.target.OpenFile(staged, files.CreateFlags, 0o600)
	if err != nil {
		return err
	}
	defer func() {
		if err = cmp.Or(err, to.Close()); err != nil && w.target.Remove(staged) != nil {
			err = errLeftBehind
		}
	}()
	if err := w.copyContent(ctx, w.Limit(to), from, j.Version.Size, j.Version.Hash); err != nil {
		return err
	}
	modified := cmp.Or(j.Modified, info.ModTime().UnixNano())
	if j.Old != nil {
		if info, err = w.target.Lstat(filepath.Base(j.Name)); err != nil {
			return errTouched
		}
	}
	copyOwner(to, info)
	_ = to.Chmod(info.Mode().Perm()) // some file systems have no modes
	if err := w.target.Chtimes(staged, time.Time{}, time.Unix(0, modified)); err != nil {
		return err
	}
	j.Modified = modified
	if !w.covered {
		return to.Sync()
	}
	return w.disk.Written(to)
}

// copyContent copies so many bytes. It gives errBadSource unless they can be read and have the hash.
func (w *writer) copyContent(ctx context.Context, to io.Writer, from io.Reader, size int64, want record.Hash) error {
	if w.buffer == nil {
		w.buffer = make([]byte, scan.ChunkSize)
	}
	sum := sha256.New()
	for size > 0 {
		chunk := w.buffer[:min(size, scan.ChunkSize)]
		if _, err := io.ReadFull(from, chunk); err != nil {
			return errBadSource
		}
		sum.Write(chunk)
		if _, err := to.Write(chunk); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		size -= int64(len(chunk))
	}
	if record.Hash(sum.Sum(nil)) != want {
		return errBadSource
	}
	return nil
}

// keepOld saves the damaged bytes under their own hash, so that a run which is repeated keeps them once.
func (w *writer) keepOld(ctx context.Context, j *Job) error {
	if !j.KeepOld {
		return nil
	}
	old, err := w.target.OpenFile(filepath.Base(j.Name), scan.OpenFlags, 0)
	if err != nil {
		return err
	}
	defer old.Close()
	folder := filepath.Join(w.Keep, j.Old.Hash.String()[:16])
	kept := filepath.Join(folder, filepath.Base(j.Name))
	if err = os.MkdirAll(folder, 0o700); err == nil {
		files.RemoveLeftovers(files.Host{}, folder)
		options := files.SaveOptions{Overwrite: true, Private: true}
		err = files.Save(files.Host{}, kept, options, func(to io.Writer) error {
			return w.copyContent(ctx, w.Limit(to), old, j.Old.Size, j.Old.Hash)
		})
	}
	switch {
	case errors.Is(err, errBadSource):
		return errTouched
	case err != nil:
		return fmt.Errorf("its damaged bytes could not be kept: %w", err)
	}
	j.Kept = kept
	return nil
}

// finish renames a staged file into place, unless something has failed or the path is not as it was found.
func (w *writer) finish(j *Job, failure error) error {
	if w.target.name != filepath.Dir(j.Name) {
		w.leaveTarget()
	}
	if err := w.enterTarget(j, j.From); err != nil {
		return err
	}
	name := filepath.Base(j.Name)
	if failure == nil && !j.asFound(w.target.Lstat(name)) {
		failure = errTouched
	}
	if failure == nil {
		failure = w.target.Rename(j.staged, name)
	}
	if failure != nil {
		_ = w.target.Remove(j.staged)
	}
	j.Done = failure == nil
	return failure
}

// asFound reports whether what Lstat says of the path agrees with Old.
func (j *Job) asFound(info fs.FileInfo, err error) bool {
	switch {
	case j.Old == nil || err != nil:
		return j.Old == nil && scan.Absent(err)
	case j.Version.Kind == record.Link:
		return info.Mode().Type() == fs.ModeSymlink
	}
	// The change time is left out, since mending a hard link to the file moves it.
	return info.Size() == j.Old.Size && info.ModTime().UnixNano() == j.Old.Modified &&
		scan.InodeOf(info).Number == j.Old.Inode.Number
}
