package provenance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/gitignore"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// IgnoreFile names a list of patterns, written as in .gitignore, for what is not
// to be tracked in its folder and beneath. What is already tracked stays tracked,
// so that editing the list cannot hide a change.
const IgnoreFile = ".trustbenchignore"

const maxIgnoreFile = 1 << 20

// An ignoreList is the patterns in one folder's [IgnoreFile].
type ignoreList struct {
	folder   *history.Node
	patterns gitignore.List
}

// ignoreRules are in force in one folder. The nearest list that matches decides.
type ignoreRules []ignoreList

func (rules ignoreRules) ignore(n *history.Node, isFolder bool) bool {
	for _, list := range slices.Backward(rules) {
		if ignored, matched := list.patterns.Match(n.NameIn(list.folder), isFolder); matched {
			return ignored
		}
	}
	return IgnoredByDefault(filepath.Base(n.Path))
}

// IgnoredByDefault reports whether a file or folder of this name is one that a
// file manager or Git leaves among the user's own.
func IgnoredByDefault(name string) bool {
	return name == ".DS_Store" || name == "Thumbs.db" || name == "desktop.ini" || name == ".git"
}

// with returns the rules and those of the list in a folder, which is at dir on disk.
func (rules ignoreRules) with(files FileSystem, folder *history.Node, dir string) (ignoreRules, error) {
	path := filepath.Join(dir, IgnoreFile)
	info, err := files.Lstat(path)
	if scan.Absent(err) || err == nil && !info.Mode().IsRegular() {
		return rules, nil
	}
	file, err := files.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := input.ReadText(file, maxIgnoreFile, "a list of patterns")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return slices.Concat(rules, ignoreRules{{folder, gitignore.Parse(string(text))}}), nil
}
