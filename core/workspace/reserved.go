package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/files"
)

// The files that hold keys.
const (
	KeyName     = "dna.key"        // signs the ledger
	SignersName = "dna.signers"    // lists the ledger's public keys
	KeySetName  = "http-keys.json" // has the keys that sign requests
)

// dataFiles are the files at the top of a workspace that nothing could make again.
func dataFiles() []string {
	return []string{databaseName, journalName, KeyName, SignersName, headName, KeySetName}
}

// Reserves reports whether a resolved path of sys belongs to the stored data of
// this workspace or of any other, whether or not a file is there yet. The files
// that the tabs keep in a workspace do not.
func (w *Workspace) Reserves(sys files.System, path string) bool {
	// Some disks ignore case, and Windows drops the dots and spaces that end a name.
	plain := func(path string) string { return strings.ToLower(strings.TrimRight(filepath.Base(path), ". ")) }
	name, folder := plain(path), filepath.Dir(path)
	switch {
	case slices.Contains(dataFiles(), name), strings.HasPrefix(name, databaseName+"."), name == filesLock, name == restoreLock:
		if w.isWorkspace(sys, folder) {
			return true
		}
	case plain(folder) == "requests", plain(folder) == "drafts":
		if w.isWorkspace(sys, filepath.Dir(folder)) {
			return true
		}
	}
	// Either side may be a link, as to a key that is kept on another disk.
	target, err := sys.Stat(path)
	return err == nil && slices.ContainsFunc(dataFiles(), func(name string) bool {
		own, err := os.Stat(filepath.Join(w.dir, name))
		return err == nil && os.SameFile(own, target)
	})
}

func (w *Workspace) isWorkspace(sys files.System, folder string) bool {
	// Whatever is first stored in a workspace makes one of these two.
	return folder == w.dir || slices.ContainsFunc([]string{databaseName, filesLock}, func(name string) bool {
		_, err := sys.Lstat(filepath.Join(folder, name))
		return err == nil
	})
}
