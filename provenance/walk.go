package provenance

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/trustbench/trustbench/provenance/internal/history"
)

// Walk visits what a first record of a folder would look at, which is all
// beneath it that no [IgnoreFile] within it excludes. Links are not followed.
// For a folder, visit may return [fs.SkipDir].
func Walk(files FileSystem, folder string, visit func(path string, entry fs.DirEntry) error) error {
	return walkUnignored(files, &history.Node{Path: folder}, nil, visit)
}

func walkUnignored(files FileSystem, folder *history.Node, rules ignoreRules, visit func(string, fs.DirEntry) error) error {
	rules, err := rules.with(files, folder, folder.Path)
	if err != nil {
		return err
	}
	dir, err := files.OpenFile(folder.Path, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer dir.Close()
	listing, err := dir.ReadDir(0)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		n := &history.Node{Path: filepath.Join(folder.Path, entry.Name()), Parent: folder}
		if rules.ignore(n, entry.IsDir()) {
			continue
		}
		if err = visit(n.Path, entry); err == nil && entry.IsDir() {
			err = walkUnignored(files, n, rules, visit)
		}
		if err != nil && !errors.Is(err, fs.SkipDir) {
			return err
		}
	}
	return nil
}
