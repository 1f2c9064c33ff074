package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
)

// Input is a user's file, whose reading shows progress and can be cancelled.
type Input struct {
	Size int64

	file     *os.File
	reader   io.Reader
	done     int64
	progress func(done int64)
}

// Open opens a file to be read from start to end. doing names that in the
// progress report, as in "Reading the trace".
func (e *Env) Open(ctx context.Context, name, doing string) (*Input, error) {
	file, err := files.Open(e.Files, name)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = fmt.Errorf("%s: a folder, where a file is needed", name)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Input{
		Size: info.Size(), file: file, reader: input.Cancellable(ctx, file),
		progress: func(done int64) { e.Progress(doing, done, info.Size()) },
	}, nil
}

// Read implements [io.Reader].
func (in *Input) Read(p []byte) (int, error) {
	n, err := in.reader.Read(p)
	in.done += int64(n)
	in.progress(in.done)
	return n, err
}

// Close implements [io.Closer].
func (in *Input) Close() error { return in.file.Close() }
