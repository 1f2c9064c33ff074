package files

import (
	"crypto/rand"
	"path/filepath"
	"strings"
)

// [Save] writes under such a name until the file is whole.
const (
	unfinishedPrefix = ".trustbench-"
	unfinishedSuffix = ".tmp"
)

// UnfinishedName returns a new name for a file that is not yet whole.
func UnfinishedName() string { return unfinishedPrefix + rand.Text() + unfinishedSuffix }

// Unfinished reports whether a file is one that [Save] is writing, or was when it was killed.
func Unfinished(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, unfinishedPrefix) && strings.HasSuffix(name, unfinishedSuffix)
}

// RemoveLeftovers removes what killed saves have left in a folder, as far as it
// may. A save that is under way keeps its file.
func RemoveLeftovers(sys System, folder string) {
	dir, err := Open(sys, folder)
	if err != nil {
		return
	}
	defer dir.Close()
	entries, _ := dir.ReadDir(-1)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.Type().IsRegular() && Unfinished(path) && abandoned(sys, path) {
			_ = sys.Remove(path)
		}
	}
}

func abandoned(sys System, path string) bool {
	file, err := Open(sys, path)
	if err != nil {
		return false
	}
	defer file.Close()
	return !claimed(file)
}
