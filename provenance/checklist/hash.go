package checklist

import (
	"context"
	"errors"
	"hash"
	"io"
	"os"
	"path"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/trustbench/trustbench/provenance"
)

const (
	chunkSize  = 256 << 10
	maxReaders = 8
)

// hashAll has read fill in each file's sums, or its error, on all cores.
func (c *checker) hashAll(ctx context.Context, f *folder, files []*file, read func(*reader, *file) error) error {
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
				files[i].err = read(r, files[i])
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

// check hashes a file with the likeliest algorithm of each claim, and with the
// other candidates only if that does not bear it out.
func (r *reader) check(ctx context.Context, f *file, h *lastMatch) error {
	var likeliest []*algorithm
	for _, c := range f.claims {
		if c.algorithms != nil {
			likeliest = append(likeliest, h.narrow(c.algorithms)[0])
		}
	}
	if err := r.hash(ctx, f, likeliest); err != nil {
		return err
	}
	if likeliest == nil {
		return errors.New("only a manifest of an unknown algorithm lists it")
	}
	for _, c := range f.claims {
		if len(c.algorithms) > 1 && f.bearsOut(c) == nil {
			if err := r.hash(ctx, f, c.algorithms); err != nil {
				return err
			}
		}
		if a := f.bearsOut(c); a != nil {
			h.confirm(a)
		}
	}
	return nil
}

// hash reads a file once, and adds the sums that it does not have yet.
func (r *reader) hash(ctx context.Context, f *file, algorithms []*algorithm) error {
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
	hashes := map[*algorithm]hash.Hash{}
	for _, a := range algorithms {
		if !slices.ContainsFunc(f.sums, func(d digest) bool { return d.algorithm == a }) {
			hashes[a] = a.new()
		}
	}
	f.size = 0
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
	for a, h := range hashes {
		f.sums = append(f.sums, digest{a, string(h.Sum(nil))})
	}
	return nil
}
