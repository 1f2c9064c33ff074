package files

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Within reports whether path is folder or lies beneath it. Both come from
// [System.Resolve]. It allocates nothing, since a ledger asks it of every file.
func Within(folder, path string) bool {
	if folder == "." {
		return !filepath.IsAbs(path)
	}
	if folder == "" || len(path) < len(folder) {
		return false
	}
	head, rest := path[:len(folder)], path[len(folder):]
	same := head == folder || runtime.GOOS == "windows" && strings.EqualFold(head, folder)
	return same && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(folder[len(folder)-1]))
}

// Same reports whether two names lead to one file that exists.
func Same(sys System, a, b string) bool {
	first, errFirst := sys.Stat(a)
	second, errSecond := sys.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
