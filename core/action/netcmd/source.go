package netcmd

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

// SamplePrefix begins a FILE that names a built-in topology.
const SamplePrefix = "sample:"

// Source is the part of a command that says which network to work on, and how
// to score its nodes. Each such command embeds it.
type Source struct {
	File    string           `arg:"" help:"A topology (.graphml, .json), or a built-in one such as sample:rooms."`
	Weights election.Weights `default:"0.4,0.2,0.39,0.01" help:"What trust, resources, centrality and clustering count for in a score: four numbers, or some by name, as in trust=0.6."`
}

// Load reads the network.
func (s Source) Load(ctx context.Context, env *action.Env) (*topology.Graph, error) {
	if name, ok := strings.CutPrefix(s.File, SamplePrefix); ok {
		return assets.Sample(name)
	}
	file, err := files.Open(env.Files, s.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s: a folder, where a topology file is needed", s.File)
	}
	if err := format.CheckSize(s.File, info.Size()); err != nil {
		return nil, err
	}
	return format.Read(s.File, &watchedReader{ctx: ctx, env: env, reader: file, size: info.Size()})
}

// watchedReader reports how far reading has come, and stops it when ctx ends.
type watchedReader struct {
	ctx        context.Context
	env        *action.Env
	reader     io.Reader
	done, size int64
}

func (w *watchedReader) Read(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.reader.Read(p)
	w.done += int64(n)
	w.env.Progress("Reading the network", w.done, w.size)
	return n, err
}
