package editor

import (
	"io/fs"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/topology"
)

// origin is the file that a document was read from or last written to. It is
// never replaced by less than it holds. The zero origin is no file.
type origin struct {
	path string
	was  fs.FileInfo
	read *topology.Graph // what was made of the file; nil if the editor wrote it
}

func newOrigin(env *action.Env, path string, read *topology.Graph) origin {
	info, err := env.Files.Stat(path)
	if err != nil { // a sample, or a drawing
		return origin{}
	}
	return origin{path, info, read}
}

func (o origin) is(env *action.Env, path string) bool {
	return o.was != nil && netcmd.SameFile(env, o.path, path)
}

// check returns a [*netcmd.LossError] if path is this file, and writing to it would lose any of it.
func (o origin) check(env *action.Env, path string) error {
	if !o.is(env, path) {
		return nil
	}
	switch now, err := env.Files.Stat(path); {
	case err != nil:
		return err
	case now.Size() != o.was.Size() || !now.ModTime().Equal(o.was.ModTime()):
		return &netcmd.LossError{File: path, Lost: []string{"changes by another program"}}
	case o.read == nil:
		return nil
	}
	return netcmd.CheckRewrite(path, o.read)
}
