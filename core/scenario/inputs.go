package scenario

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
)

// The limits on all of a scenario's inputs together.
const (
	maxInputBytes   = 4 << 30
	maxInputEntries = 100_000
)

var errInputsTooLarge = errors.New("they hold more than 4 GiB, or 100,000 files and folders, the limit for a scenario")

// Input is a file or a folder of the user's that a scenario copies in.
type Input struct {
	Path   string `json:"path"` // in full
	Folder bool   `json:"folder"`
	Files  int    `json:"files"`
	Bytes  int64  `json:"bytes"`
}

// String names the input, and says how much it holds.
func (in Input) String() string {
	path, size := view.Printable(in.Path), humanize.IBytes(uint64(in.Bytes)) //nolint:gosec // a size is not negative
	if in.Folder {
		return fmt.Sprintf("%s (the whole folder: %s, %s)", path, view.Count(in.Files, "file"), size)
	}
	return fmt.Sprintf("%s (%s)", path, size)
}

// Survey returns what [Start] would copy in, to tell the user first. It opens
// none of the files, and refuses inputs that Start would.
func (s *Scenario) Survey(ctx context.Context, user *action.Env) ([]Input, error) {
	inputs, err := s.survey(ctx, user)
	if err != nil {
		return nil, fmt.Errorf("%s: inputs: %w", s.Name, err)
	}
	return inputs, nil
}

func (s *Scenario) survey(ctx context.Context, user *action.Env) (inputs []Input, err error) {
	var entries, bytes int64
	for _, name := range s.Inputs {
		var in Input
		if in.Path, err = s.locate(user, name); err != nil {
			return nil, err
		}
		err = s.walkInput(user.Files, name, func(_ string, entry fs.DirEntry) error {
			info, err := entry.Info()
			if err != nil {
				return err
			}
			entries++
			if info.IsDir() {
				in.Folder = true
			} else {
				in.Files, in.Bytes = in.Files+1, in.Bytes+info.Size()
			}
			if entries > maxInputEntries || bytes+in.Bytes > maxInputBytes {
				return errInputsTooLarge
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
		inputs, bytes = append(inputs, in), bytes+in.Bytes
	}
	return inputs, nil
}

func slashed(name string) string { return filepath.ToSlash(filepath.Clean(name)) }

// locate returns where an input really is. It refuses one that would bring in any
// of the user's workspace, as a scenario saved in the home folder could ask for.
func (s *Scenario) locate(user *action.Env, name string) (string, error) {
	path := s.beside(name)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	path, err := user.Files.Resolve(path)
	if err != nil || user.Workspace == nil {
		return path, err
	}
	if own := user.Workspace.Dir(); files.Within(path, own) || files.Within(own, path) {
		return "", fmt.Errorf("%q would take in your workspace, where your keys are", name)
	}
	return path, nil
}

func (s *Scenario) walkInput(sys files.System, in string, visit func(name string, entry fs.DirEntry) error) error {
	beside, err := sys.OpenRoot(filepath.Dir(s.Name))
	if err != nil {
		return err
	}
	defer beside.Close()
	return fs.WalkDir(beside.FS(), slashed(in), func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return visit(name, entry)
	})
}

// CopyInputs puts the scenario's inputs into a folder, where a copy of the scenario will find them.
// A file that is there already with the same content is left alone.
func (s *Scenario) CopyInputs(ctx context.Context, sys files.System, dir string, opt files.SaveOptions) error {
	for _, in := range s.Inputs {
		err := s.walkInput(sys, in, func(name string, entry fs.DirEntry) error {
			from, to := s.beside(name), filepath.Join(dir, name)
			if entry.IsDir() {
				return sys.MkdirAll(to, 0o750)
			}
			if sameContent(ctx, sys, from, sys, to) {
				return ctx.Err()
			}
			if err := sys.MkdirAll(filepath.Dir(to), 0o750); err != nil {
				return err
			}
			source, err := files.Open(sys, from)
			if err != nil {
				return err
			}
			defer source.Close()
			return files.Save(sys, to, opt, func(w io.Writer) error {
				_, err := io.Copy(w, input.Cancellable(ctx, source))
				return err
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// InputPaths returns where the scenario's inputs lie, which is beside its file.
func (s *Scenario) InputPaths() []string {
	paths := make([]string, len(s.Inputs))
	for i, name := range s.Inputs {
		paths[i] = s.beside(name)
	}
	return paths
}

func (s *Scenario) beside(name string) string { return filepath.Join(filepath.Dir(s.Name), name) }
