package workspace

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/store"
)

// The ways in which [Workspace.Restore] refuses an archive.
var (
	ErrNotBackup     = errors.New("not a Trustbench backup")
	ErrDamagedBackup = errors.New("the backup is damaged")
	ErrNewerBackup   = errors.New("the backup was written by a newer Trustbench; upgrade to restore it")
)

// unpack writes an archive's files into dir, durably.
func unpack(dir string, archive io.Reader) (contents Contents, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return contents, err
	}
	defer root.Close()
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return contents, blame(ErrNotBackup, err)
	}
	entries := tar.NewReader(unzipped)
	if err := readLabel(entries); err != nil {
		return contents, err
	}
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = unpackEntry(root, header, entries)
		}
		if err != nil {
			return contents, blame(ErrDamagedBackup, err)
		}
		if header.Typeflag == tar.TypeReg {
			contents.Files++
			contents.Bytes += header.Size
		}
	}
	// The checksum of the whole comes after the last entry.
	if _, err := io.Copy(io.Discard, unzipped); err != nil {
		return contents, blame(ErrDamagedBackup, err)
	}
	return contents, nil
}

// blame lays a failure on the archive, unless it is the disk's or the user's doing.
func blame(refusal, cause error) error {
	if _, system := errors.AsType[*fs.PathError](cause); system || errors.Is(cause, context.Canceled) {
		return cause
	}
	return fmt.Errorf("%w (%w)", refusal, cause)
}

func refusedDatabase(err error) error {
	switch {
	case errors.Is(err, store.ErrNewer):
		return ErrNewerBackup
	case errors.Is(err, store.ErrDamaged):
		return fmt.Errorf("%w (its database cannot be read)", ErrDamagedBackup)
	}
	return err
}

func readLabel(entries *tar.Reader) error {
	header, err := entries.Next()
	if err != nil {
		return blame(ErrNotBackup, err)
	}
	if header.Name != labelName {
		return ErrNotBackup
	}
	label, err := io.ReadAll(io.LimitReader(entries, 64))
	if err != nil {
		return blame(ErrDamagedBackup, err)
	}
	first, _, _ := strings.Cut(string(label), "\n")
	switch format, err := strconv.Atoi(strings.TrimPrefix(first, labelPrefix)); {
	case err != nil || format < 1:
		return fmt.Errorf("%w (it has no format version)", ErrDamagedBackup)
	case format > backupFormat:
		return fmt.Errorf("%w (format %d)", ErrNewerBackup, format)
	}
	return nil
}

func unpackEntry(root *os.Root, header *tar.Header, content io.Reader) error {
	name, inside := strings.CutPrefix(path.Clean(header.Name), archiveFolder)
	if !inside || !filepath.IsLocal(name) {
		return fmt.Errorf("%.200q is outside the workspace", header.Name)
	}
	sandbox := files.Sandbox{Root: root}
	switch header.Typeflag {
	case tar.TypeDir:
		defer files.SyncFolder(sandbox, path.Dir(name))
		return root.MkdirAll(name, 0o700)
	case tar.TypeReg:
		err := files.Save(sandbox, name, files.SaveOptions{Overwrite: true, Private: true}, func(w io.Writer) error {
			_, err := io.Copy(w, content)
			return err
		})
		if err != nil {
			return err
		}
		return root.Chtimes(name, header.ModTime, header.ModTime)
	}
	return fmt.Errorf("%.200q is neither a file nor a folder", header.Name)
}
