package provenance

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Walk visits what a first record of a folder would look at, which is all
// beneath it that no [IgnoreFile] within it excludes. Links are not followed.
// For a folder, visit may return [fs.SkipDir].
func Walk(files FileSystem, folder string, visit func(path string, entry fs.DirEntry) error) error {
	return walkUnignored(files, &node{path: folder}, nil, visit)
}

func walkUnignored(files FileSystem, folder *node, rules ignoreRules, visit func(string, fs.DirEntry) error) error {
	rules, err := rules.with(files, folder, folder.path)
	if err != nil {
		return err
	}
	dir, err := files.OpenFile(folder.path, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer dir.Close()
	listing, err := dir.ReadDir(0)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		n := &node{path: filepath.Join(folder.path, entry.Name()), parent: folder}
		if rules.ignore(n, entry.IsDir()) {
			continue
		}
		if err = visit(n.path, entry); err == nil && entry.IsDir() {
			err = walkUnignored(files, n, rules, visit)
		}
		if err != nil && !errors.Is(err, fs.SkipDir) {
			return err
		}
	}
	return nil
}
