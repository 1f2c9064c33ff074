package signedlog

import (
	"bytes"
	"encoding/binary"
	"iter"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
)

// A Frame is a leaf or a head in the journal, with the number and the value that it has in the database.
// It is written as frameStart, L or H, the number in 8 bytes, the value's length in 4, the value, and a checksum.
type Frame struct {
	IsHead bool
	Number int64
	Value  []byte
}

// frameStart is no ASCII, and so in no signed text. A reader finds the next frame by it after damage.
const (
	frameStart  = "\xd7NA"
	frameHeader = len(frameStart) + 1 + 8 + 4
)

// Size is the frame's length in the journal.
func (f Frame) Size() int { return frameHeader + len(f.Value) + bucket.SumSize }

func (f Frame) appendTo(empty []byte) []byte {
	kind := byte('L')
	if f.IsHead {
		kind = 'H'
	}
	b := append(append(empty, frameStart...), kind)
	b = binary.BigEndian.AppendUint64(b, uint64(f.Number))
	b = binary.BigEndian.AppendUint32(b, uint32(len(f.Value)))
	return bucket.Seal(0, append(b, f.Value...))
}

// Frames yields the sound frames in a journal's bytes, and passes over whatever lies between them.
func Frames(journal []byte) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for rest := journal; ; {
			start := bytes.Index(rest, []byte(frameStart))
			if start < 0 {
				return
			}
			frame, sound := parseFrame(rest[start:])
			if !sound {
				rest = rest[start+1:]
				continue
			}
			if !yield(frame) {
				return
			}
			rest = rest[start+frame.Size():]
		}
	}
}

func parseFrame(b []byte) (f Frame, sound bool) {
	if len(b) < frameHeader {
		return f, false
	}
	header := b[len(frameStart):]
	size := int64(frameHeader) + int64(binary.BigEndian.Uint32(header[9:])) + bucket.SumSize
	if size > int64(len(b)) {
		return f, false
	}
	whole, sound := bucket.Unseal(0, b[:size])
	return Frame{header[0] == 'H', int64(binary.BigEndian.Uint64(header[1:])), whole[frameHeader:]}, sound
}
