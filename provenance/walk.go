package provenance

import (
	"io/fs"

	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// IgnoreFile names a list of patterns, written as in .gitignore, for what is not
// to be tracked in its folder and beneath. What is already tracked stays tracked,
// so that editing the list cannot hide a change.
const IgnoreFile = scan.IgnoreFile

// Walk visits what a first record of a folder would look at, which is all
// beneath it that no [IgnoreFile] within it excludes. Links are not followed.
// For a folder, visit may return [fs.SkipDir].
func Walk(files FileSystem, folder string, visit func(path string, entry fs.DirEntry) error) error {
	return scan.WalkUnignored(files, folder, visit)
}
