package testenv

import (
	"net"
	"os"
	"runtime"
	"strconv"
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

// AnyNames skips a test whose files have names that are not UTF-8, which macOS
// and Windows refuse.
func AnyNames(t testing.TB) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux takes any bytes for a file's name")
	}
}

// FreePort returns a port on loopback that nothing listens on.
func FreePort(t testing.TB) string {
	t.Helper()
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer probe.Close()
	return strconv.Itoa(probe.Addr().(*net.TCPAddr).Port)
}
