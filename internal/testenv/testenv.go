// Package testenv gives tests what lies outside the repository: public data,
// outside tools and a real Redis.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Corpus returns the path of a public test file under $TRUSTBENCH_CORPUS, or
// skips the test where that is not set.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("TRUSTBENCH_CORPUS")
	if dir == "" {
		t.Skip("TRUSTBENCH_CORPUS is not set, so the public test files are not here")
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}

// Tool returns the path of an outside program, or skips the test without it.
func Tool(t testing.TB, name string) string {
	t.Helper()
	for _, program := range []string{installed("servers/usr/bin", name), installed("servers/usr/sbin", name), name} {
		if path, err := exec.LookPath(program); err == nil {
			return path
		}
	}
	missing(t, name)
	return ""
}

// installed returns where scripts/setup keeps a program that it does not install for the whole system.
func installed(folder, name string) string {
	return filepath.Join(checkout, "bin", folder, name)
}

// checkout is found before any test can leave its package's folder. The path of
// this source file would not do, since -trimpath takes it out of the program.
var checkout = findCheckout()

func findCheckout() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "scripts", "setup")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// Python returns an interpreter that can import module, or skips the test.
// Debian's packages serve only the system's own, which may not be first on PATH.
func Python(t testing.TB, module string) string {
	t.Helper()
	own := []string{installed("python/bin", "python3"), installed("bagit/bin", "python3")}
	for _, python := range append(own, "/usr/bin/python3", "python3") {
		if exec.Command(python, "-c", "import "+module).Run() == nil {
			return python
		}
	}
	missing(t, "Python's "+module)
	return ""
}

// missing fails under TRUSTBENCH_ALL_TOOLS, so that CI cannot pass by skipping.
func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("TRUSTBENCH_ALL_TOOLS") != "" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("%s is not installed; `make test` installs it", what)
}
