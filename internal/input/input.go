// Package input turns the bytes of a user's file into bounded UTF-8 text.
package input

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text drops a byte order mark, and decodes UTF-16 that has one. Without a mark
// the bytes pass unchanged.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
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
