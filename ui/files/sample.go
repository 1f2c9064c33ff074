package files

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/files"
)

//go:embed sample
var sampleFiles embed.FS

// A sandbox is the path of a folder to practise in: our samples, or a lesson's
// copy of its files. Its files are the only ones that the tab ever alters.
type sandbox string

const lessonSandbox sandbox = "."

func sandboxIn(dir string) sandbox { return sandbox(filepath.Join(dir, workspace.SamplesFolder)) }

func (s sandbox) holds(path string) bool { return files.Within(string(s), path) }

// first returns the folder that the tab starts on.
func (s sandbox) first() string {
	if s == lessonSandbox {
		return string(s)
	}
	return filepath.Join(string(s), "Weather station")
}

// create makes the first folder. It appears whole or not at all.
func (s sandbox) create(sys files.System) error {
	draft, written := s.first()+".tmp", time.Date(2024, time.March, 9, 12, 0, 0, 0, time.UTC)
	err := fs.WalkDir(sampleFiles, "sample", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path := filepath.Join(draft, strings.TrimPrefix(name, "sample"))
		if entry.IsDir() {
			return sys.MkdirAll(path, 0o700)
		}
		content, err := sampleFiles.ReadFile(name)
		if err == nil {
			err = files.SaveBytes(sys, path, files.SaveOptions{Overwrite: true}, content)
		}
		if err != nil {
			return err
		}
		return sys.Chtimes(path, written, written)
	})
	if err != nil {
		return err
	}
	return sys.Rename(draft, s.first())
}

// An alteration is a change to a sample file that the ledger is not told of.
type alteration struct {
	content func(content []byte) []byte
	later   time.Duration // how far the file's time moves
}

// edit is the n-th of a round of edits that shows the basic digits in turn:
// an insert, a replace, a delete, and two kinds at once.
func edit(n int) alteration {
	return alteration{later: time.Hour, content: func(content []byte) []byte {
		lines := slices.Collect(bytes.Lines(content))
		note := fmt.Appendf(nil, "# note %d\n", n+1)
		revise := func(i int) { lines[i] = slices.Concat(bytes.TrimSpace(lines[i]), []byte(" (revised)\n")) }
		switch {
		case n%4 == 0 || len(lines) < 3:
			lines = append(lines, note)
		case n%4 == 1:
			revise(2)
		case n%4 == 2:
			lines = slices.Delete(lines, 1, 2)
		default:
			revise(0)
			lines = append(lines, note)
		}
		return slices.Concat(lines...)
	}}
}

// rot flips one bit and changes neither size nor time, as a failing disk would.
func rot() alteration {
	return alteration{content: func(content []byte) []byte {
		if len(content) > 0 {
			content[len(content)/2] ^= 1
		}
		return content
	}}
}

// alter applies an alteration to a file, through a root that no path or link can leave.
func (s sandbox) alter(sys files.System, path string, a alteration) error {
	root, err := sys.OpenRoot(string(s))
	if err != nil {
		return err
	}
	defer root.Close()
	name, err := filepath.Rel(string(s), path)
	if err != nil {
		return err
	}
	return rewrite(root, name, a)
}

func rewrite(root *os.Root, name string, a alteration) error {
	info, err := root.Stat(name)
	if err != nil {
		return err
	}
	content, err := root.ReadFile(name)
	if err != nil {
		return err
	}
	if err := files.SaveBytes(files.Sandbox{Root: root}, name, files.SaveOptions{Overwrite: true}, a.content(content)); err != nil {
		return err
	}
	return root.Chtimes(name, time.Time{}, info.ModTime().Add(a.later))
}
