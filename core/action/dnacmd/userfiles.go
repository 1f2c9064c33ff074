package dnacmd

import (
	"fmt"
	"io"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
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

// saveOutput writes a file for the user.
func saveOutput(env *action.Env, name string, force bool, write func(io.Writer) error) error {
	return files.Save(env.Files, name, files.SaveOptions{Overwrite: force}, write)
}
