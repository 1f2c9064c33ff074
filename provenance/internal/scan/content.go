package scan

import (
	"bytes"
	"crypto/md5"
	"crypto/sha256"
	"hash"
	"io"
	"io/fs"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// An Inode is a file's number and its change time. A program can put a modification
// time back, but not these. Both are zero on a system that lacks them.
type Inode struct {
	Number  uint64
	Changed int64
}

// A Format says whether content is text.
type Format uint8

// The formats.
const (
	UnknownFormat Format = iota
	TextFormat
	BinaryFormat
)

// A Want says what is needed of a content besides its hash.
type Want struct {
	Lines   bool
	MD5     bool
	Extends *record.Version // whether this version's content is a prefix
	Expect  *record.Hash    // a content with this hash cannot have been torn by a writer
	// Tee, if set, returns a writer that gets the bytes too. It is called anew
	// if the file changed as it was read, and is read again.
	Tee func(fs.FileInfo) (io.Writer, error)

	teeOnly bool // nothing is worked out but the size
}

// A Content is what one reading of a file or link found.
type Content struct {
	Size     int64
	Modified int64 // in Unix nanoseconds
	Inode    Inode
	Format   Format
	Hash     record.Hash
	MD5      [md5.Size]byte
	Lines    change.Lines
	Extends  bool
}

// A digest works out a content from its bytes, in one pass.
type digest struct {
	Want
	Content
	tee         io.Writer
	sha         hash.Hash
	md5Sum      hash.Hash
	fingerprint change.Fingerprinter
	nul         []byte // how this content would spell the character that no text holds
}

func (d *digest) reset(w Want) {
	d.Want, d.Content = w, Content{Format: TextFormat}
	d.tee = io.Discard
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

func (d *digest) write(chunk []byte) error {
	if d.teeOnly {
		d.Size += int64(len(chunk))
	} else {
		d.add(chunk)
	}
	_, err := d.tee.Write(chunk)
	return err
}

func (d *digest) add(chunk []byte) {
	if d.Size == 0 {
		d.nul = nulIn(chunk)
	}
	if d.Format == TextFormat && bytes.Contains(chunk, d.nul) {
		d.Format = BinaryFormat
	}
	if d.Want.Lines {
		_, _ = d.fingerprint.Write(chunk) // it never fails
	}
	if d.Want.MD5 {
		d.md5Sum.Write(chunk)
	}
	start := d.Size
	d.Size += int64(len(chunk))
	if old := d.Want.Extends; old != nil && start <= old.Size && old.Size < d.Size {
		d.sha.Write(chunk[:old.Size-start])
		d.Content.Extends = record.Hash(d.sha.Sum(nil)) == old.Hash
		chunk = chunk[old.Size-start:]
	}
	d.sha.Write(chunk)
}

func (d *digest) sum() Content {
	d.sha.Sum(d.Hash[:0])
	if d.Want.MD5 {
		d.md5Sum.Sum(d.Content.MD5[:0])
	}
	if d.Want.Lines {
		d.Content.Lines = d.fingerprint.Lines()
	}
	return d.Content
}

// ContentIn returns the sums of content that is held in memory.
func ContentIn(text []byte) Content {
	return Content{Size: int64(len(text)), Hash: sha256.Sum256(text), MD5: md5.Sum(text)}
}
