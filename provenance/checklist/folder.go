package checklist

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A folder is what is on disk. Everything is opened through root, so no name or
// link from a partner can lead outside.
type folder struct {
	path  string
	root  files.Sandbox
	types map[string]fs.FileMode // of all but folders, at any depth, by slashed name
}

// A file is a name in a folder with all that is claimed of it.
type file struct {
	name   string
	claims []claim

	size int64
	sums []digest
	err  error
}

// A digest is a file's sum under one algorithm, in raw bytes.
type digest struct {
	algorithm *algorithm
	sum       string
}

// bearsOut returns the algorithm under which the file has a claim's sum, or nil.
func (f *file) bearsOut(c claim) *algorithm {
	for _, d := range f.sums {
		if d.sum == c.sum && slices.Contains(c.algorithms, d.algorithm) {
			return d.algorithm
		}
	}
	return nil
}

// brokenClaim returns the first claim that the content belies, or nil.
func (f *file) brokenClaim() *claim {
	for i, c := range f.claims {
		if c.algorithms != nil && f.bearsOut(c) == nil {
			return &f.claims[i]
		}
	}
	return nil
}

func newFolder(dir string, root *os.Root) *folder {
	return &folder{path: dir, root: files.Sandbox{Root: root}, types: map[string]fs.FileMode{}}
}

func (c *checker) openFolder(ctx context.Context, dir string) (*folder, error) {
	root, err := c.Files.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := newFolder(dir, root)
	err = scan.Walk(f.root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			c.reportUnreadable(f.pathOf(name), err)
		case !entry.IsDir():
			f.types[filepath.ToSlash(name)] = entry.Type()
		case f.pathOf(name) == c.Workspace:
			c.found.Ignored++
			return fs.SkipDir
		}
		return ctx.Err()
	})
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *folder) has(name string) bool {
	_, found := f.types[name]
	return found
}

func (f *folder) close() { _ = f.root.Close() }

func (f *folder) pathOf(name string) string { return filepath.Join(f.path, filepath.FromSlash(name)) }

// match groups the claims by the file that each means.
func (f *folder) match(claims []claim) []*file {
	spelled := map[string]bool{}
	for _, c := range claims {
		spelled[c.spellings[0]] = true
	}
	// A name that a line spells exactly is never taken for its other normal form.
	byNormalForm := map[string]string{}
	for name := range f.types {
		if !spelled[name] {
			byNormalForm[norm.NFC.String(name)] = name
		}
	}
	var listed []*file
	byName := map[string]*file{}
	for _, c := range claims {
		name := f.nameOf(c, byNormalForm)
		if byName[name] == nil {
			byName[name] = &file{name: name}
			listed = append(listed, byName[name])
		}
		byName[name].claims = append(byName[name].claims, c)
	}
	return listed
}

func (f *folder) nameOf(c claim, byNormalForm map[string]string) string {
	for _, spelling := range c.spellings {
		if _, ok := f.types[spelling]; ok {
			return spelling
		}
		if name, ok := byNormalForm[norm.NFC.String(spelling)]; ok {
			return name
		}
	}
	return c.spellings[0]
}

// unlisted returns the names on disk that are not among listed, sorted.
func (f *folder) unlisted(listed []*file) []string {
	rest := maps.Clone(f.types)
	for _, file := range listed {
		delete(rest, file.name)
	}
	return slices.Sorted(maps.Keys(rest))
}
