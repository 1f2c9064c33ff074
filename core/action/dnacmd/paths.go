package dnacmd

import (
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
)

// A Name is a path as JSON can carry it. JSON has only Unicode, so a path that
// is not UTF-8 is spelled with \x escapes, and its exact bytes stand beside it.
type Name struct {
	Text  string `json:"path"`
	Bytes []byte `json:"path_base64,omitempty"`
}

func nameOf(path string) Name {
	if utf8.ValidString(path) {
		return Name{Text: path}
	}
	return Name{Text: view.Printable(path), Bytes: []byte(path)}
}

// Path returns the path as the file system has it.
func (n Name) Path() string {
	if n.Bytes != nil {
		return string(n.Bytes)
	}
	return n.Text
}

// jsonText keeps the bytes of s that are not UTF-8 from all becoming U+FFFD.
func jsonText(s string) string { return nameOf(s).Text }

// subject names paths within a title.
func subject(paths ...string) string {
	switch {
	case len(paths) != 1:
		return view.Count(len(paths), "path")
	case filepath.Base(paths[0]) == ".":
		return "a folder"
	}
	return view.Printable(filepath.Base(paths[0]))
}

// A Scope is the resolved paths that an action was given.
type Scope []string

// resolve keeps a path that cannot be resolved, which the ledger then refuses by name.
func resolve(env *action.Env, path string) string {
	if resolved, err := env.Files.Resolve(path); err == nil {
		return resolved
	}
	return path
}

func scopeOf(env *action.Env, paths ...string) Scope {
	return each(paths, func(path string) string { return resolve(env, path) })
}

// Covers reports whether path is at or under one of the scope's.
func (s Scope) Covers(path string) bool {
	return slices.ContainsFunc(s, func(folder string) bool { return files.Within(folder, path) })
}

// Parent returns the deepest folder that holds all the paths.
func (s Scope) Parent() string {
	if len(s) == 0 {
		return ""
	}
	parent := filepath.Dir(s[0])
	for _, path := range s {
		for !files.Within(parent, path) && parent != filepath.Dir(parent) {
			parent = filepath.Dir(parent)
		}
	}
	return parent
}

// shortener returns a function that drops from a path the folders above the
// scope, which every row of a table would repeat.
func (s Scope) shortener() func(Name) string {
	parent := s.Parent()
	return func(n Name) string {
		if short, err := filepath.Rel(parent, n.Path()); err == nil && filepath.IsLocal(short) {
			return short
		}
		return n.Path()
	}
}

func pathTable(title string, scope Scope, names []Name) view.Table {
	short := scope.shortener()
	row := func(n Name) []view.Cell { return []view.Cell{view.Text(short(n))} }
	return view.NewTable(title, []view.Column{view.Words("Path")}, names, row)
}
