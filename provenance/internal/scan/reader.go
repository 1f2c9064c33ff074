package scan

import (
	"cmp"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

const (
	// OpenFlags keeps an open from hanging on a pipe that took a file's place.
	OpenFlags = os.O_RDONLY | syscall.O_NONBLOCK

	ChunkSize     = 256 << 10
	ReadAheadFrom = 4 << 20 // bytes
	readAheadBy   = 4       // chunks
	readAttempts  = 3
)

var errUnsteady = errors.New("it kept changing while it was read")

// A Reader hashes one file after another. It keeps their folder open, so the
// system looks up one name for each file and not a whole path.
type Reader struct {
	files   FileSystem
	meter   *Meter
	dir     *os.Root
	dirPath string
	buffer  []byte
	digest  digest
}

func NewReader(files FileSystem, m *Meter) *Reader {
	return &Reader{files: files, meter: m, buffer: make([]byte, ChunkSize), digest: digest{sha: sha256.New(), md5Sum: md5.New()}}
}

func (r *Reader) Close() {
	if r.dir != nil {
		_ = r.dir.Close()
		r.dir = nil
	}
}

// enter opens the folder of path, and returns the name within it.
func (r *Reader) enter(path string) (name string, err error) {
	dir, name := filepath.Split(path)
	if r.dir == nil || dir != r.dirPath {
		r.Close()
		r.dirPath = dir
		r.dir, err = r.files.OpenRoot(filepath.Clean(dir))
	}
	return name, err
}

func (r *Reader) Lstat(path string) (fs.FileInfo, error) {
	name, err := r.enter(path)
	if err != nil {
		return nil, err
	}
	return r.dir.Lstat(name)
}

// Read returns an entry's content as it was at one moment.
func (r *Reader) Read(ctx context.Context, path string, kind record.Kind, w Want) (Content, error) {
	name, err := r.enter(path)
	if err != nil {
		return Content{}, err
	}
	if kind == record.Link {
		target, err := r.dir.Readlink(name)
		r.digest.reset(Want{MD5: w.MD5})
		r.digest.write([]byte(target))
		return r.digest.sum(), err
	}
	for range readAttempts {
		if c, err := r.readFile(ctx, name, w); !errors.Is(err, errUnsteady) {
			return c, err
		}
	}
	return Content{}, errUnsteady
}

func (r *Reader) readFile(ctx context.Context, name string, w Want) (Content, error) {
	file, err := r.dir.OpenFile(name, OpenFlags, 0)
	if err != nil {
		return Content{}, err
	}
	defer file.Close()
	before, err := file.Stat()
	if err != nil {
		return Content{}, err
	}
	if !before.Mode().IsRegular() {
		return Content{}, errors.New("it is not a regular file")
	}
	w.Lines = w.Lines && before.Size() <= change.MaxText
	r.digest.reset(w)
	if before.Size() >= ReadAheadFrom {
		err = r.readAhead(ctx, io.LimitReader(file, before.Size()))
	} else {
		err = r.readThrough(file, before.Size())
	}
	if err != nil {
		return Content{}, err
	}
	c := r.digest.sum()
	c.Modified, c.Inode = before.ModTime().UnixNano(), InodeOf(before)
	if w.Expect != nil && c.Hash == *w.Expect && c.Size == before.Size() {
		return c, nil
	}
	after, err := file.Stat()
	if err == nil && (c.Size != before.Size() || c.Size != after.Size() || !after.ModTime().Equal(before.ModTime())) {
		err = errUnsteady
	}
	return c, err
}

// readThrough stops at size, which spares a small file the read that finds its end.
func (r *Reader) readThrough(file *os.File, size int64) error {
	for {
		n, err := file.Read(r.buffer)
		r.digest.write(r.buffer[:n])
		r.meter.bytes.Add(int64(n))
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || r.digest.Size >= size {
			return err
		}
	}
}

// readAhead reads on one core while it hashes on another.
func (r *Reader) readAhead(ctx context.Context, file io.Reader) error {
	empty, full := make(chan []byte, readAheadBy), make(chan []byte, readAheadBy)
	for range readAheadBy {
		empty <- make([]byte, 4*ChunkSize)
	}
	var err error
	go func() {
		defer close(full)
		for err == nil {
			chunk := <-empty
			n, failure := file.Read(chunk[:cap(chunk)])
			full <- chunk[:n]
			err = cmp.Or(failure, ctx.Err())
		}
	}()
	for chunk := range full {
		r.digest.write(chunk)
		r.meter.bytes.Add(int64(len(chunk)))
		r.meter.Report()
		empty <- chunk
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
