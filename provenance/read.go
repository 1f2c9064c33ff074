package provenance

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"errors"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/trustbench/trustbench/provenance/change"
)

const (
	// openFlags keeps an open from hanging on a pipe that took a file's place.
	openFlags = os.O_RDONLY | syscall.O_NONBLOCK

	chunkSize     = 256 << 10
	readAheadFrom = 4 << 20 // bytes
	readAheadBy   = 4       // chunks
	readAttempts  = 3
)

var errUnsteady = errors.New("it kept changing while it was read")

// A want says what is needed of a content besides its hash.
type want struct {
	lines   bool
	md5     bool
	extends *Version // whether this version's content is a prefix
	expect  *Hash    // a content with this hash cannot have been torn by a writer
}

// A content is what one reading of a file or link found.
type content struct {
	size     int64
	modified int64 // in Unix nanoseconds
	inode    inode
	format   format
	hash     Hash
	md5      [md5.Size]byte
	lines    change.Lines
	extends  bool
}

// A digest works out a content from its bytes, in one pass.
type digest struct {
	want
	content
	sha         hash.Hash
	md5Sum      hash.Hash
	fingerprint change.Fingerprinter
	nul         []byte // how this content would spell the character that no text holds
}

func (d *digest) reset(w want) {
	d.want, d.content = w, content{format: textFormat}
	d.sha.Reset()
	d.md5Sum.Reset()
	d.fingerprint.Reset()
}

// nulIn returns what a NUL looks like in content that starts with chunk. In UTF-16
// two characters can end and start with a zero byte, but three in a row hold a NUL.
func nulIn(chunk []byte) []byte {
	if bytes.HasPrefix(chunk, []byte("\xff\xfe")) || bytes.HasPrefix(chunk, []byte("\xfe\xff")) {
		return []byte{0, 0, 0}
	}
	return []byte{0}
}

func (d *digest) write(chunk []byte) {
	if d.size == 0 {
		d.nul = nulIn(chunk)
	}
	if d.format == textFormat && bytes.Contains(chunk, d.nul) {
		d.format = binaryFormat
	}
	if d.want.lines {
		_, _ = d.fingerprint.Write(chunk) // it never fails
	}
	if d.want.md5 {
		d.md5Sum.Write(chunk)
	}
	start := d.size
	d.size += int64(len(chunk))
	if old := d.want.extends; old != nil && start <= old.Size && old.Size < d.size {
		d.sha.Write(chunk[:old.Size-start])
		d.content.extends = Hash(d.sha.Sum(nil)) == old.Hash
		chunk = chunk[old.Size-start:]
	}
	d.sha.Write(chunk)
}

func (d *digest) sum() content {
	d.sha.Sum(d.hash[:0])
	if d.want.md5 {
		d.md5Sum.Sum(d.content.md5[:0])
	}
	if d.want.lines {
		d.content.lines = d.fingerprint.Lines()
	}
	return d.content
}

// A reader hashes one file after another. It keeps their folder open, so the
// system looks up one name for each file and not a whole path.
type reader struct {
	files   FileSystem
	meter   *meter
	dir     *os.Root
	dirPath string
	buffer  []byte
	digest  digest
}

func newReader(files FileSystem, m *meter) *reader {
	return &reader{files: files, meter: m, buffer: make([]byte, chunkSize), digest: digest{sha: sha256.New(), md5Sum: md5.New()}}
}

func (r *reader) close() {
	if r.dir != nil {
		_ = r.dir.Close()
		r.dir = nil
	}
}

// enter opens the folder of path, and returns the name within it.
func (r *reader) enter(path string) (name string, err error) {
	dir, name := filepath.Split(path)
	if r.dir == nil || dir != r.dirPath {
		r.close()
		r.dirPath = dir
		r.dir, err = r.files.OpenRoot(filepath.Clean(dir))
	}
	return name, err
}

func (r *reader) lstat(path string) (fs.FileInfo, error) {
	name, err := r.enter(path)
	if err != nil {
		return nil, err
	}
	return r.dir.Lstat(name)
}

// read returns an entry's content as it was at one moment.
func (r *reader) read(ctx context.Context, e *entry, w want) (content, error) {
	name, err := r.enter(e.path)
	if err != nil {
		return content{}, err
	}
	if e.kind == Link {
		target, err := r.dir.Readlink(name)
		r.digest.reset(want{md5: w.md5})
		r.digest.write([]byte(target))
		return r.digest.sum(), err
	}
	for range readAttempts {
		if c, err := r.readFile(ctx, name, w); !errors.Is(err, errUnsteady) {
			return c, err
		}
	}
	return content{}, errUnsteady
}

func (r *reader) readFile(ctx context.Context, name string, w want) (content, error) {
	file, err := r.dir.OpenFile(name, openFlags, 0)
	if err != nil {
		return content{}, err
	}
	defer file.Close()
	before, err := file.Stat()
	if err != nil {
		return content{}, err
	}
	if !before.Mode().IsRegular() {
		return content{}, errors.New("it is not a regular file")
	}
	w.lines = w.lines && before.Size() <= change.MaxText
	r.digest.reset(w)
	if before.Size() >= readAheadFrom {
		err = r.readAhead(ctx, io.LimitReader(file, before.Size()))
	} else {
		err = r.readThrough(file, before.Size())
	}
	if err != nil {
		return content{}, err
	}
	c := r.digest.sum()
	c.modified, c.inode = before.ModTime().UnixNano(), inodeOf(before)
	if w.expect != nil && c.hash == *w.expect && c.size == before.Size() {
		return c, nil
	}
	after, err := file.Stat()
	if err == nil && (c.size != before.Size() || c.size != after.Size() || !after.ModTime().Equal(before.ModTime())) {
		err = errUnsteady
	}
	return c, err
}

// readThrough stops at size, which spares a small file the read that finds its end.
func (r *reader) readThrough(file *os.File, size int64) error {
	for {
		n, err := file.Read(r.buffer)
		r.digest.write(r.buffer[:n])
		r.meter.bytes.Add(int64(n))
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || r.digest.size >= size {
			return err
		}
	}
}

// readAhead reads on one core while it hashes on another.
func (r *reader) readAhead(ctx context.Context, file io.Reader) error {
	empty, full := make(chan []byte, readAheadBy), make(chan []byte, readAheadBy)
	for range readAheadBy {
		empty <- make([]byte, 4*chunkSize)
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
		r.meter.report()
		empty <- chunk
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
