package scenario

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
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
	if len(s.Inputs) == 0 {
		return nil, nil
	}
	beside, err := user.Files.OpenRoot(filepath.Dir(s.Name))
	if err != nil {
		return nil, err
	}
	defer beside.Close()
	var entries, bytes int64
	for _, name := range s.Inputs {
		var in Input
		if in.Path, err = s.locate(user, name); err != nil {
			return nil, err
		}
		err = fs.WalkDir(beside.FS(), slashed(name), func(_ string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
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
	path := filepath.Join(filepath.Dir(s.Name), name)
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
