package trace

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	maxLine   = 1 << 20
	blockSize = 256 << 10
)

var errLongLine = errors.New("the line is over the limit of 1 MiB")

// A block is whole lines, divided by LF.
type block struct {
	text  string
	first int // the number of its first line
}

// blocks cuts text, whose lines end in LF, CRLF or CR, into blocks.
type blocks struct {
	text   io.Reader // nil once it has ended
	buffer []byte    // read, and in no block yet
	lines  int       // in the blocks so far
}

// next returns io.EOF after the last block.
func (b *blocks) next() (block, error) {
	end := 0
	for end == 0 && b.text != nil {
		if len(b.buffer) > maxLine+2 { // keep enough to show that it is too long, and any final CR
			b.buffer = append(b.buffer[:maxLine+1], b.buffer[len(b.buffer)-1])
		}
		held := len(b.buffer)
		if cap(b.buffer) < held+blockSize {
			b.buffer = append(make([]byte, 0, held+2*blockSize), b.buffer...)
		}
		n, err := io.ReadFull(b.text, b.buffer[held:held+blockSize])
		b.buffer = b.buffer[:held+n]
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			b.text = nil
		} else if err != nil {
			return block{}, err
		} else if end = bytes.LastIndexByte(b.buffer, '\n') + 1; end == 0 {
			end = bytes.LastIndexByte(b.buffer[:len(b.buffer)-1], '\r') + 1 // a last CR may be half of a CRLF
		}
	}
	if b.text == nil {
		if end = len(b.buffer); end == 0 {
			return block{}, io.EOF
		}
	}
	next := block{text: withLF(string(b.buffer[:end])), first: b.lines + 1}
	b.lines += strings.Count(next.text, "\n")
	b.buffer = b.buffer[:copy(b.buffer, b.buffer[end:])]
	return next, nil
}

func withLF(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// trimLine also drops colours, and the NULs with which a log begins if it was
// emptied while its server wrote to it.
func trimLine(line string) string {
	if line != "" && ' ' < line[0] && line[0] <= '~' && ' ' < line[len(line)-1] && line[len(line)-1] <= '~' {
		return line
	}
	if strings.HasPrefix(line, "\x1b") {
		line = colourPattern.ReplaceAllString(line, "")
	}
	return strings.Trim(line, " \t\x00\ufeff")
}

// A lineReader adds a file's lines to one collector.
type lineReader struct {
	*mapping
	line  cutter
	parts *criParts // nil unless the file is a CRI runtime's
}

// read counts the lines that it fails on, and returns only an error that ends the reading.
func (r *lineReader) read(b block) *LineError {
	r.to.line = b.first - 1
	for rest := b.text; rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		r.to.line++
		if err := r.readLine(line); err != nil {
			if fatal := r.to.skip(err); fatal != nil {
				return fatal
			}
		}
	}
	return nil
}

func (r *lineReader) readLine(line string) error {
	if r.parts != nil {
		var whole bool
		if line, whole = r.parts.join(line); !whole {
			return nil
		}
	}
	if len(line) > maxLine {
		return errLongLine
	}
	if line = trimLine(line); line == "" {
		return nil
	}
	err := r.line.cut(line)
	if err != nil && strings.Contains(line, "\u00a0") { // as it is when copied from a web page
		err = r.line.cut(strings.ReplaceAll(line, "\u00a0", " "))
	}
	switch {
	case err == nil:
		return r.add()
	case errors.Is(err, errNoRow):
		return nil
	}
	return err
}

// finish counts a line whose last part never came.
func (r *lineReader) finish() {
	if r.parts != nil && len(r.parts[0])+len(r.parts[1]) > 0 {
		_ = r.to.skip(errors.New("the file ends within a line that was split into parts"))
	}
}

// readBlocks shares the blocks that remain among the readers, each on a goroutine
// of its own. Of their errors it returns the one on the earliest line.
func readBlocks(ctx context.Context, text *blocks, readers []*lineReader) error {
	var running sync.WaitGroup
	var failed atomic.Bool
	queue, faults := make(chan block, len(readers)), make([]*LineError, len(readers))
	for i, r := range readers {
		running.Go(func() {
			for b := range queue {
				if faults[i] != nil {
					continue
				}
				if faults[i] = r.read(b); faults[i] != nil {
					failed.Store(true)
				}
			}
		})
	}
	var err error
	for err == nil && !failed.Load() {
		var b block
		if b, err = text.next(); err == nil {
			queue <- b
			err = ctx.Err()
		}
	}
	close(queue)
	running.Wait()
	var earliest *LineError
	for _, fault := range faults {
		if fault != nil && (earliest == nil || fault.Line < earliest.Line) {
			earliest = fault
		}
	}
	switch {
	case earliest != nil:
		return earliest
	case errors.Is(err, io.EOF):
		return nil
	}
	return err
}
