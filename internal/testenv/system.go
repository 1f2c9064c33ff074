package testenv

import (
	"io/fs"
	"os"
	"runtime"
	"testing"
)

// Symlink makes a symbolic link, or skips the test where that cannot be done.
// Wine says that it has made one and has not, so the link is read back.
func Symlink(t testing.TB, target, link string) {
	t.Helper()
	err := os.Symlink(target, link)
	if err == nil {
		_, err = os.Readlink(link)
	}
	if err != nil && runtime.GOOS == "windows" {
		t.Skip("links cannot be made here:", err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// Unix skips a test on Windows, and says what that system lacks.
func Unix(t testing.TB, needs string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows lacks " + needs)
	}
}

// Private reports whether only a file's owner may read it. Windows has no
// modes, and leaves that to the access list of the user's folder.
func Private(info fs.FileInfo) bool {
	return runtime.GOOS == "windows" || info.Mode().Perm() == 0o600
}
