package scenario

import (
	"fmt"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
)

// keepClearOf refuses inputs that would bring in any of the user's workspace, as
// a scenario saved in the home folder could otherwise ask for.
func (s *Scenario) keepClearOf(user *action.Env) error {
	if user.Workspace == nil {
		return nil
	}
	for _, name := range s.Inputs {
		path := filepath.Join(filepath.Dir(s.Name), name)
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		path, err := user.Files.Resolve(path)
		if err != nil {
			return err
		}
		if files.Within(path, user.Workspace.Dir()) || files.Within(user.Workspace.Dir(), path) {
			return fmt.Errorf("%s: inputs: %q would take in your workspace, where your keys are", s.Name, name)
		}
	}
	return nil
}
