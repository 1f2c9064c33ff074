package scan

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/gitignore"
)

// IgnoreFile names a list of patterns, written as in .gitignore, for what is not
// to be tracked in its folder and beneath.
const IgnoreFile = ".trustbenchignore"

const maxIgnoreFile = 1 << 20

// An ignoreList is the patterns in one folder's [IgnoreFile].
type ignoreList struct {
	folder   string
	patterns gitignore.List
}

// Rules are in force in one folder. The nearest list that matches decides.
type Rules []ignoreList

// Ignore reports whether the rules exclude a clean path in their folder.
// They never exclude a list, or one that nobody has signed could hide itself along with other files.
func (rules Rules) Ignore(path string, isFolder bool) bool {
	if len(rules) > 0 && !isFolder && filepath.Base(path) == IgnoreFile {
		return false
	}
	for _, list := range slices.Backward(rules) {
		name := path
		if list.folder != "." {
			name = strings.TrimPrefix(path[len(list.folder):], string(filepath.Separator))
		}
		if ignored, matched := list.patterns.Match(filepath.ToSlash(name), isFolder); matched {
			return ignored
		}
	}
	return IgnoredByDefault(filepath.Base(path))
}

// IgnoredByDefault reports whether a file or folder of this name is one that a
// file manager, Git or an unfinished save leaves among the user's own.
func IgnoredByDefault(name string) bool {
	return name == ".DS_Store" || name == "Thumbs.db" || name == "desktop.ini" || name == ".git" ||
		files.Unfinished(name)
}

// With returns the rules and those of the list in a folder. On disk the folder is spelled dir.
func (rules Rules) With(sys FileSystem, folder, dir string) (Rules, error) {
	path := filepath.Join(dir, IgnoreFile)
	info, err := sys.Lstat(path)
	if Absent(err) || err == nil && !info.Mode().IsRegular() {
		return rules, nil
	}
	file, err := sys.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := input.ReadText(file, maxIgnoreFile, "a list of patterns")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return slices.Concat(rules, Rules{{folder, gitignore.Parse(string(text))}}), nil
}
