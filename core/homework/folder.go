package homework

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
)

const maxEntries = 5000

// folder is where the hand-ins lie, among whatever else a teacher keeps there.
type folder struct {
	sys    files.System
	dir    string
	lesson *scenario.Scenario

	studentsCopy string // its text
}

// list returns the names in the folder in order, but for those that a file manager adds.
func (f folder) list() ([]string, error) {
	if info, err := f.sys.Stat(f.dir); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: a file, where the folder of hand-ins is needed", f.dir)
	}
	dir, err := files.Open(f.sys, f.dir)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(maxEntries + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(names) > maxEntries {
		return nil, fmt.Errorf("%s: more than 5,000 files, the limit for one marking", f.dir)
	}
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool {
		return name == "__MACOSX" || strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
	}), nil
}

// read returns a hand-in, or else why the entry is passed over, or else why it cannot be marked.
// It follows no link and opens nothing but a plain file, so it reads nothing outside the folder, and never waits.
func (f folder) read(name string) (*HandIn, *Passed, error) {
	path := filepath.Join(f.dir, name)
	hidden := strings.HasPrefix(name, ".")
	info, err := f.sys.Lstat(path)
	switch {
	case err != nil:
		return nil, nil, withoutPath(err)
	case f.isInput(path):
		return nil, &Passed{File: name, Why: "an input of the lesson"}, nil
	case hidden && !info.Mode().IsRegular():
		return nil, &Passed{File: name, Why: "hidden"}, nil
	case info.IsDir():
		return nil, &Passed{File: name, Why: "a folder, whose files are not marked", Folder: true}, nil
	case info.Mode()&fs.ModeSymlink != 0:
		return nil, nil, errors.New("it is a link, which is not followed")
	case !info.Mode().IsRegular():
		return nil, nil, errors.New("it is not a plain file")
	}
	h, err := readFile(f.sys, path, info.Size())
	switch {
	case err == nil:
		return h, nil, nil
	case hidden:
		return nil, &Passed{File: name, Why: "hidden"}, nil
	case files.Same(f.sys, f.lesson.Name, path):
		return nil, &Passed{File: name, Why: "the lesson"}, nil
	case f.lesson.Files[name] != "" && f.holds(path, f.lesson.Files[name]):
		return nil, &Passed{File: name, Why: "a file of the lesson"}, nil
	case f.holds(path, f.studentsCopy):
		return nil, &Passed{File: name, Why: "the students' copy of the lesson, with no answers"}, nil
	case f.isMarks(path):
		return nil, &Passed{File: name, Why: "a table of marks"}, nil
	}
	return nil, nil, withoutPath(err)
}

func readFile(sys files.System, path string, size int64) (*HandIn, error) {
	if size > sizeLimit {
		return nil, &input.TooLargeError{What: "a hand-in", Limit: sizeLimit}
	}
	file, err := files.Open(sys, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

func withoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// isInput reports whether an entry is or holds one of the lesson's inputs.
func (f folder) isInput(path string) bool {
	return slices.ContainsFunc(f.lesson.InputPaths(), func(name string) bool {
		entry, errEntry := f.sys.Resolve(path)
		in, errIn := f.sys.Resolve(name)
		return errEntry == nil && errIn == nil && files.Within(entry, in)
	})
}

// holds compares bytes, so that no stranger's file is parsed as a scenario in this process.
func (f folder) holds(path, text string) bool {
	file, err := files.Open(f.sys, path)
	if err != nil {
		return false
	}
	defer file.Close()
	read, err := input.ReadText(file, 2*int64(len(text)), "a copy")
	return err == nil && (string(read) == text || strings.ReplaceAll(string(read), "\r\n", "\n") == text)
}

// isMarks reports whether a file starts as the table of an earlier marking does.
func (f folder) isMarks(path string) bool {
	file, err := files.Open(f.sys, path)
	if err != nil {
		return false
	}
	defer file.Close()
	header := strings.Join(leadingColumns(), ",") + ","
	start, _ := bufio.NewReader(input.Text(file)).Peek(len(header)) // a shorter file is something else
	return string(start) == header
}
