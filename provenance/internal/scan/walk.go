package scan

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// ReadDir returns a folder's entries in no order.
func ReadDir(files FileSystem, folder string) ([]fs.DirEntry, error) {
	dir, err := files.OpenFile(folder, OpenFlags, 0)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	return dir.ReadDir(-1)
}

// List returns a folder's entries by name, its subfolders last. A [Reader] that
// follows this order enters each folder once.
func List(files FileSystem, folder string) ([]fs.DirEntry, error) {
	listing, err := ReadDir(files, folder)
	slices.SortFunc(listing, func(a, b fs.DirEntry) int {
		switch {
		case a.IsDir() == b.IsDir():
			return strings.Compare(a.Name(), b.Name())
		case a.IsDir():
			return 1
		}
		return -1
	})
	return listing, err
}

// Walk visits all beneath a folder in the order of [List], and follows no link. For a folder, visit may
// return [fs.SkipDir]. One that cannot be listed is visited with the error and no entry.
// Unlike [fs.WalkDir], it takes names that are not UTF-8.
func Walk(files FileSystem, folder string, visit fs.WalkDirFunc) error {
	listing, err := List(files, folder)
	if err != nil {
		return visit(folder, nil, err)
	}
	for _, entry := range listing {
		path := filepath.Join(folder, entry.Name())
		if err = visit(path, entry, nil); err == nil && entry.IsDir() {
			err = Walk(files, path, visit)
		}
		if err != nil && !errors.Is(err, fs.SkipDir) {
			return err
		}
	}
	return nil
}

// WalkUnignored is [Walk] without what the [Rules] within the folder exclude. It stops at the first error.
func WalkUnignored(files FileSystem, folder string, visit func(path string, entry fs.DirEntry) error) error {
	folder = filepath.Clean(folder)
	top, err := Rules{}.With(files, folder, folder)
	if err != nil {
		return err
	}
	rules := map[string]Rules{folder: top}
	return Walk(files, folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		inForce := rules[filepath.Dir(path)]
		if inForce.Ignore(path, entry.IsDir()) {
			return fs.SkipDir
		}
		if err := visit(path, entry); err != nil || !entry.IsDir() {
			return err
		}
		rules[path], err = inForce.With(files, path, path)
		return err
	})
}
