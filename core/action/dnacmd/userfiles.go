package dnacmd

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// parseFile reads one of the user's files, and names it if it is malformed.
func parseFile[T any](env *action.Env, name string, parse func(io.Reader) (T, error)) (parsed T, err error) {
	file, err := files.Open(env.Files, name)
	if err != nil {
		return parsed, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return parsed, fmt.Errorf("%s is a folder; name one file in it", name)
	}
	if parsed, err = parse(file); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return parsed, err
}

// saveOutput writes a file for the user. Even with force it replaces neither a
// tracked file nor one of the workspace's own, such as the signing key.
func saveOutput(ctx context.Context, env *action.Env, name string, force bool, write func(io.Writer) error) error {
	if err := checkReplaceable(ctx, env, OpenLedger(env), name); err != nil {
		return err
	}
	return files.Save(env.Files, name, files.SaveOptions{Overwrite: force}, write)
}

func checkReplaceable(ctx context.Context, env *action.Env, ledger *provenance.Ledger, name string) error {
	info, err := env.Files.Lstat(name)
	if exists := err == nil; !exists || info.IsDir() {
		return nil
	}
	if filepath.Dir(resolve(env, name)) == env.Workspace.Dir() {
		return fmt.Errorf("%s: a file of the workspace is never replaced; choose another name", name)
	}
	tracked, err := ledger.Latest(ctx, name)
	if err == nil && len(tracked) > 0 {
		err = fmt.Errorf("%s: a recorded file is never replaced; choose another name", name)
	}
	return err
}
