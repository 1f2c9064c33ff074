package provenance

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/internal/input"
)

// IgnoreFile names a list of patterns, one to a line, for what is not to be
// tracked in its folder and beneath. As in .gitignore, "#" starts a comment, "!"
// takes a pattern back, a final "/" means folders only, and any other "/" ties
// the pattern to the list's folder. What is already tracked stays tracked, so
// that editing the list cannot hide a change.
const IgnoreFile = ".trustbenchignore"

const maxIgnoreFile = 1 << 20

type ignoreRule struct {
	folder      *node
	pattern     string
	foldersOnly bool
	negated     bool
}

// ignoreRules are in force in one folder. The last that matches decides.
type ignoreRules []ignoreRule

func (rules ignoreRules) ignore(n *node, isFolder bool) bool {
	for _, rule := range slices.Backward(rules) {
		if (isFolder || !rule.foldersOnly) && doublestar.MatchUnvalidated(rule.pattern, norm.NFC.String(n.nameIn(rule.folder))) {
			return !rule.negated
		}
	}
	return IgnoredByDefault(filepath.Base(n.path))
}

// IgnoredByDefault reports whether a file or folder of this name is one that a
// file manager or Git leaves among the user's own.
func IgnoredByDefault(name string) bool {
	return name == ".DS_Store" || name == "Thumbs.db" || name == "desktop.ini" || name == ".git"
}

// with returns the rules and those of the list in a folder, which is at dir on disk.
func (rules ignoreRules) with(files FileSystem, folder *node, dir string) (ignoreRules, error) {
	path := filepath.Join(dir, IgnoreFile)
	info, err := files.Lstat(path)
	if absent(err) || err == nil && !info.Mode().IsRegular() {
		return rules, nil
	}
	if err == nil && info.Size() > maxIgnoreFile {
		return nil, fmt.Errorf("%s: larger than the limit of 1 MiB", path)
	}
	file, err := files.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(input.Text(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	own, err := parseIgnoreRules(text, folder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return slices.Concat(rules, own), nil
}

func parseIgnoreRules(text []byte, folder *node) (ignoreRules, error) {
	var rules ignoreRules
	for i, line := range trimmedLines(text) {
		pattern := norm.NFC.String(line)
		if pattern == "" || pattern[0] == '#' {
			continue
		}
		rule := ignoreRule{folder: folder}
		pattern, rule.negated = strings.CutPrefix(pattern, "!")
		pattern, rule.foldersOnly = strings.CutSuffix(pattern, "/")
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		rule.pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		if !doublestar.ValidatePattern(rule.pattern) {
			return nil, fmt.Errorf("line %d: %q is not a valid pattern", i+1, line)
		}
		rules = append(rules, rule)
	}
	return rules, nil
}
