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

	// ChunkSize is how many bytes are read at once.
	ChunkSize = 256 << 10
	// ReadAheadFrom is the size from which a file is read on one core and hashed on another.
	ReadAheadFrom = 4 << 20

	readAheadBy  = 4 // chunks
	readAttempts = 3
)

var errUnsteady = errors.New("it kept changing while it was read")

// A Reader hashes one file after another. It keeps their folder open, so the
// system looks up one name for each file and not a whole path.
type Reader struct {
	files   FileSystem
	meter   *meter
	bytes   int64 // read so far
	dir     *os.Root
	dirPath string
	buffer  []byte
	digest  digest
}

// NewReader returns a reader for one goroutine, which the caller closes.
func NewReader(files FileSystem) *Reader {
	return &Reader{
		files: files, meter: new(meter), buffer: make([]byte, ChunkSize),
		digest: digest{sha: sha256.New(), md5Sum: md5.New()},
	}
}

// Close lets go of the open folder.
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
		r.dir, err = r.files.OpenRoot(dir + ".") // the dot makes a pipe fail, which would otherwise hang
	}
	return name, err
}

// Lstat is [os.Lstat].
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
		r.digest.add([]byte(target))
		return r.digest.sum(), err
	}
	return r.readSteady(ctx, w, func() (*os.File, error) { return r.dir.OpenFile(name, OpenFlags, 0) })
}

// Feed gives a file's bytes to a [Want.Tee] alone, and counts them. As checksum
// tools do, it follows a link, as far as the file system lets it.
func (r *Reader) Feed(ctx context.Context, path string, tee func(fs.FileInfo) (io.Writer, error)) (int64, error) {
	c, err := r.readSteady(ctx, Want{Tee: tee, teeOnly: true}, func() (*os.File, error) {
		if name, err := r.enter(path); err == nil {
			if file, err := r.dir.OpenFile(name, OpenFlags, 0); err == nil {
				return file, nil
			}
		}
		return r.files.OpenFile(path, OpenFlags, 0) // a link may lead to another folder
	})
	return c.Size, err
}

// readSteady reads a file again if it changed meanwhile.
func (r *Reader) readSteady(ctx context.Context, w Want, open func() (*os.File, error)) (Content, error) {
	for range readAttempts {
		file, err := open()
		if err != nil {
			return Content{}, err
		}
		c, err := r.readFile(ctx, file, w)
		_ = file.Close()
		if !errors.Is(err, errUnsteady) {
			return c, err
		}
	}
	return Content{}, errUnsteady
}

func (r *Reader) readFile(ctx context.Context, file *os.File, w Want) (Content, error) {
	before, err := file.Stat()
	if err != nil {
		return Content{}, err
	}
	if !before.Mode().IsRegular() {
		return Content{}, errors.New("it is not a regular file")
	}
	w.Lines = w.Lines && before.Size() <= change.MaxText
	r.digest.reset(w)
	if w.Tee != nil {
		if r.digest.tee, err = w.Tee(before); err != nil {
			return Content{}, err
		}
	}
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

func (r *Reader) take(chunk []byte) error {
	r.bytes += int64(len(chunk))
	r.meter.bytes.Add(int64(len(chunk)))
	return r.digest.write(chunk)
}

// readThrough stops at size, which spares a small file the read that finds its end.
func (r *Reader) readThrough(file *os.File, size int64) error {
	for {
		n, err := file.Read(r.buffer)
		if err := r.take(r.buffer[:n]); err != nil {
			return err
		}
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
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var err, refused error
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
		if refused = cmp.Or(refused, r.take(chunk)); refused != nil {
			stop()
		}
		r.meter.report()
		empty <- chunk
	}
	if refused != nil || errors.Is(err, io.EOF) {
		return refused
	}
	return err
}
