package checklist

import (
	"context"
	"errors"
	"hash"
	"io"
	"os"
	"path"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/trustbench/trustbench/provenance"
)

const (
	chunkSize  = 256 << 10
	maxReaders = 8
)

// hashAll fills in the files' sums, or their errors, on all cores.
func (c *checker) hashAll(ctx context.Context, f *folder, files []*file) error {
	var next atomic.Int64
	var readers sync.WaitGroup
	var counting sync.Mutex
	progress := provenance.Progress{TotalFiles: len(files)}
	count := func(files, bytes int) {
		if c.Progress != nil {
			counting.Lock()
			defer counting.Unlock()
			progress.Files += files
			progress.Bytes += int64(bytes)
			c.Progress(progress)
		}
	}
	for range min(runtime.GOMAXPROCS(0), maxReaders) {
		readers.Go(func() {
			r := &reader{top: f.root, buffer: make([]byte, chunkSize), count: count}
			defer r.leave()
			for i := next.Add(1) - 1; i < int64(len(files)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				files[i].err = r.hash(ctx, files[i])
				count(1, 0)
			}
		})
	}
	readers.Wait()
	return ctx.Err()
}

// A reader hashes one file after another. It keeps their folder open, since a
// root looks up every element of a path anew.
type reader struct {
	top, dir *os.Root
	dirName  string
	buffer   []byte
	count    func(files, bytes int)
}

func (r *reader) leave() {
	if r.dir != nil {
		_ = r.dir.Close()
	}
}

func (r *reader) open(name string) (*os.File, error) {
	if dir := path.Dir(name); dir != r.dirName {
		r.leave()
		r.dirName = dir
		r.dir, _ = r.top.OpenRoot(dir + "/.") // the open below gives the cause of a failure
	}
	if r.dir != nil {
		if opened, err := r.dir.OpenFile(path.Base(name), openFlags, 0); err == nil {
			return opened, nil
		}
	}
	return r.top.OpenFile(name, openFlags, 0) // a link may lead to another part of the folder
}

// hash reads a file once, however many sums are claimed of it.
func (r *reader) hash(ctx context.Context, f *file) error {
	opened, err := r.open(f.name)
	if err != nil {
		return err
	}
	defer opened.Close()
	if info, err := opened.Stat(); err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	hashes := map[string]hash.Hash{}
	for _, c := range f.claims {
		hashes[c.algorithm.name] = c.algorithm.new()
	}
	for err == nil && ctx.Err() == nil {
		var n int
		n, err = opened.Read(r.buffer)
		for _, h := range hashes {
			h.Write(r.buffer[:n])
		}
		f.size += int64(n)
		r.count(0, n)
	}
	if !errors.Is(err, io.EOF) {
		return errors.Join(err, ctx.Err())
	}
	for _, c := range f.claims {
		f.sums = append(f.sums, string(hashes[c.algorithm.name].Sum(nil)))
	}
	return nil
}
