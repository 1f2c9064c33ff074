// Package input turns the bytes of a user's file into bounded UTF-8 text.
package input

import (
	"bufio"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text drops a byte order mark, and decodes UTF-16 that has one. Without a mark
// the bytes pass unchanged.
func Text(r io.Reader) io.Reader { return &text{r: r} }

// A text looks for the mark at its first read. A decoder copies all it reads twice,
// 4 KiB at a time, so a file that begins with no mark does not go through one.
type text struct {
	r     io.Reader
	begun bool
}

func (t *text) Read(p []byte) (int, error) {
	if !t.begun {
		buffered := bufio.NewReader(t.r)
		first, err := buffered.Peek(1)
		if err != nil {
			return 0, err
		}
		t.r, t.begun = buffered, true
		if first[0] >= utf8.RuneSelf {
			t.r = transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
		}
	}
	return t.r.Read(p)
}

// TooLargeError reports input past a stated limit.
type TooLargeError struct {
	What  string // "a scenario"
	Limit int64  // in bytes
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("larger than %s, the limit for %s", humanize.IBytes(uint64(e.Limit)), e.What)
}

// Limit returns a reader that fails with a [TooLargeError] once r has given
// more than limit bytes.
func Limit(r io.Reader, limit int64, what string) io.Reader {
	return &limited{r: r, left: limit, err: &TooLargeError{What: what, Limit: limit}}
}

// ReadText reads all of r as [Text], within a [Limit].
func ReadText(r io.Reader, limit int64, what string) ([]byte, error) {
	return io.ReadAll(Text(Limit(r, limit, what)))
}

type limited struct {
	r    io.Reader
	left int64
	err  error
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, l.err
	}
	return n, err
}
