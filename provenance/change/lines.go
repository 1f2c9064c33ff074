package change

import (
	"bytes"
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

// MaxText is the size in bytes of the largest content that is compared line by line.
const MaxText = 32 << 20

// Lines stands in for a text: eight bytes of fingerprint for each line, without
// its newline, then one byte that is 1 if the last line lacks a newline. It can
// be stored as it is. Nil stands for content that has to be judged whole.
type Lines []byte

const fingerprintSize = 8

func (l Lines) fingerprints() []uint64 {
	prints := make([]uint64, len(l)/fingerprintSize)
	for i := range prints {
		prints[i] = binary.LittleEndian.Uint64(l[i*fingerprintSize:])
	}
	return prints
}

func (l Lines) unterminated() bool { return len(l) > 0 && l[len(l)-1] == 1 }

// A Fingerprinter is an io.Writer that turns content into [Lines], so it can
// ride along while the content is hashed. The zero value is ready to use.
type Fingerprinter struct {
	prints  []byte
	partial xxhash.Digest // the line that the last Write left open
	open    bool
	size    int64
	whole   bool // not text, or too large
}

// Reset readies f for other content and keeps its buffer.
func (f *Fingerprinter) Reset() { *f = Fingerprinter{prints: f.prints[:0]} }

// Write takes the next piece of the content. It never fails.
func (f *Fingerprinter) Write(p []byte) (int, error) {
	f.size += int64(len(p))
	f.whole = f.whole || f.size > MaxText || bytes.IndexByte(p, 0) >= 0
	for rest := p; len(rest) > 0 && !f.whole; {
		end := bytes.IndexByte(rest, '\n')
		if end < 0 {
			f.continueLine(rest)
			break
		}
		f.prints = binary.LittleEndian.AppendUint64(f.prints, f.endLine(rest[:end]))
		rest = rest[end+1:]
	}
	return len(p), nil
}

func (f *Fingerprinter) continueLine(piece []byte) {
	if !f.open {
		f.partial.Reset()
		f.open = true
	}
	_, _ = f.partial.Write(piece) // a hash never fails
}

func (f *Fingerprinter) endLine(piece []byte) uint64 {
	if !f.open {
		return xxhash.Sum64(piece)
	}
	f.continueLine(piece)
	f.open = false
	return f.partial.Sum64()
}

// Lines returns the fingerprints of what was written, in memory of their own.
// It returns nil if the content held a NUL byte or was larger than [MaxText].
func (f *Fingerprinter) Lines() Lines {
	if f.whole {
		return nil
	}
	lines := append(make(Lines, 0, len(f.prints)+fingerprintSize+1), f.prints...)
	if f.open {
		return append(binary.LittleEndian.AppendUint64(lines, f.partial.Sum64()), 1)
	}
	return append(lines, 0)
}
